package dev.contend.harness.report.answer;

import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.text.DisplayNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the best contender for each workload. */
public final class Answers {
    private static final Comparator<Integer> UNSTATED_FIRST = Comparator.nullsFirst(Comparator.naturalOrder());
    private static final Comparator<ResultKey> BY_COUNTS =
            Comparator.comparing(ResultKey::cores, UNSTATED_FIRST).thenComparing(ResultKey::threads, UNSTATED_FIRST);

    private Answers() {}

    /** In the order of the results. Cases with a single contender, or without any score, are left out. */
    public static List<Answer> of(Results results) {
        var workloads = new LinkedHashMap<ResultKey, SortedMap<ResultKey, List<Result>>>();
        results.byCase().forEach((key, contenders) -> {
            if (contenders.size() > 1) {
                var workload = new ResultKey(key.benchmark(), key.mode(), null, null, key.params());
                workloads
                        .computeIfAbsent(workload, _ -> new TreeMap<>(BY_COUNTS))
                        .put(key, contenders);
            }
        });
        var names = new DisplayNames(results);
        var answers = new ArrayList<Answer>();
        workloads.forEach((workload, cases) -> {
            var criterion =
                    Criterion.of(cases.values().stream().flatMap(List::stream).toList());
            List<RankedCase> contests = cases.entrySet().stream()
                    .flatMap(each -> RankedCase.of(each.getKey(), each.getValue(), criterion, names).stream())
                    .toList();
            if (!contests.isEmpty()) {
                answers.add(new Answer(
                        workload,
                        criterion,
                        Headline.of(contests),
                        contests.stream().map(RankedCase::standing).toList(),
                        LeadChanges.of(contests)));
            }
        });
        return List.copyOf(answers);
    }

    /** What speaks against each contender of a case, in phrases that start with its name. */
    public static List<String> marks(List<Result> contenders, DisplayNames names) {
        return Caveats.of(contenders, contenders, names).stream()
                .map(Caveats.Mark::describe)
                .toList();
    }

    /**
     * Which contender to use for one workload.
     *
     * @param workload a case's key without threads and cores
     * @param standings one for each case in which anyone has a score, by cores and then by threads; never empty
     * @param flips a sentence for each place where one clear winner gives way to another
     */
    public record Answer(
            ResultKey workload, Criterion criterion, String headline, List<Standing> standings, List<String> flips) {
        public Answer {
            standings = List.copyOf(standings);
            flips = List.copyOf(flips);
        }
    }
}
