package dev.contend.harness.insight;

import dev.contend.harness.report.Names;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import dev.contend.harness.result.Results;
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
        var names = new Names(results);
        var answers = new ArrayList<Answer>();
        workloads.forEach((workload, cases) -> {
            var criterion =
                    Criterion.of(cases.values().stream().flatMap(List::stream).toList());
            List<Contest> contests = cases.entrySet().stream()
                    .flatMap(each -> Contest.of(each.getKey(), each.getValue(), criterion, names).stream())
                    .toList();
            if (!contests.isEmpty()) {
                answers.add(new Answer(
                        workload,
                        Headline.of(contests),
                        contests.stream().map(Contest::standing).toList(),
                        Flips.of(contests)));
            }
        });
        return List.copyOf(answers);
    }
}
