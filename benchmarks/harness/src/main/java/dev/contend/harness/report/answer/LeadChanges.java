package dev.contend.harness.report.answer;

import dev.contend.harness.model.ResultKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the lead changes hands as threads or cores grow, or the cores move apart. Noise that only reorders the undecided is no flip. */
final class LeadChanges {
    private record Counts(
            @Nullable Integer threads, @Nullable Integer cores) {}

    private LeadChanges() {}

    /** @param contests in order of cores, then of threads */
    static List<String> of(List<RankedCase> contests) {
        var flips = new ArrayList<String>();
        List<List<RankedCase>> byThreads = lines(contests, key -> new Counts(null, key.cores()));
        List<List<RankedCase>> byCores = lines(contests, key -> new Counts(key.threads(), null));
        for (var line : byThreads) {
            Integer cores = line.getFirst().standing().caseKey().cores();
            follow(
                    line,
                    key -> count(key.threads(), "thread"),
                    cores == null ? "" : " on " + count(cores, "core"),
                    flips);
        }
        for (var line : byCores) {
            Integer threads = line.getFirst().standing().caseKey().threads();
            follow(
                    line,
                    key -> count(key.cores(), "core"),
                    threads == null ? "" : " with " + count(threads, "thread"),
                    flips);
        }
        if (byThreads.size() == contests.size() && byCores.size() == contests.size()) {
            // Threads and cores grow together.
            follow(contests, key -> count(key.threads(), "thread") + " on " + count(key.cores(), "core"), "", flips);
        }
        contests.forEach(ranked -> ranked.reversal()
                .ifPresent(sentence -> flips.add(
                        contests.size() == 1
                                ? sentence
                                : "With " + count(ranked.standing().caseKey().threads(), "thread") + " on "
                                        + count(ranked.standing().caseKey().cores(), "core") + ": " + sentence)));
        return flips;
    }

    private static List<List<RankedCase>> lines(List<RankedCase> contests, Function<ResultKey, Counts> fixed) {
        return List.copyOf(contests.stream()
                .collect(Collectors.groupingBy(
                        ranked -> fixed.apply(ranked.standing().caseKey()), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static void follow(
            List<RankedCase> line, Function<ResultKey, String> place, String setting, List<String> flips) {
        String leader = line.getFirst().top();
        int since = 0;
        for (int at = 1; at < line.size(); at++) {
            RankedCase now = line.get(at);
            String challenger = now.top();
            if (challenger.equals(leader)) {
                continue;
            }
            if (now.beats(challenger, leader)) {
                for (RankedCase before : line.subList(since, at).reversed()) {
                    if (before.unbeaten().contains(leader) && before.beats(leader, challenger)) {
                        flips.add(challenger + " overtakes " + leader + " between "
                                + place.apply(before.standing().caseKey()) + " and "
                                + place.apply(now.standing().caseKey()) + setting + ".");
                        break;
                    }
                }
            } else if (now.unbeaten().contains(leader)) {
                continue;
            }
            leader = challenger;
            since = at;
        }
    }

    private static String count(@Nullable Integer count, String noun) {
        return count == null ? "an unstated number of " + noun + "s" : AnswerPhrases.count(count, noun);
    }
}
