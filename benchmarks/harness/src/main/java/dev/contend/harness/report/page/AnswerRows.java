package dev.contend.harness.report.page;

import dev.contend.harness.analysis.stats.MatchupSummary;
import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.answer.Answers;
import dev.contend.harness.report.answer.Standing;
import dev.contend.harness.report.text.RankingSentences;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;

/** The answers and the like-for-like summaries, as the page lists them. */
final class AnswerRows {
    /**
     * @param best places in the list of results
     * @param keys of all contenders, for the filters
     * @param clear whether the best is told apart from the rest
     */
    record Case(
            String setting,
            List<Integer> best,
            boolean clear,
            boolean tie,
            boolean undecided,
            String distance,
            String verdict,
            List<String> marks,
            List<Integer> keys) {}

    record Row(int workload, String headline, List<Case> standings, List<String> flips) {}

    record Summary(String suite, String sentence, List<Integer> keys) {}

    private AnswerRows() {}

    static List<Row> answers(Results results, KeyIndex keys) {
        Map<ResultKey, List<Result>> byCase = results.byCase();
        var places = new HashMap<ResultKey, Integer>();
        for (int place = 0; place < results.all().size(); place++) {
            places.put(results.all().get(place).key(), place);
        }
        Function<Standing, Case> toCase = standing -> new Case(
                setting(standing.caseKey()),
                standing.best().stream()
                        .filter(result -> !Ranking.of(byCase.getOrDefault(standing.caseKey(), List.of()))
                                .isDisturbed())
                        .map(result -> Objects.requireNonNull(places.get(result.key())))
                        .toList(),
                standing.isClear(),
                standing.isTie(),
                standing.isUndecided(),
                RankingSentences.distance(standing.best()).orElse(""),
                standing.verdict(),
                standing.marks(),
                byCase.getOrDefault(standing.caseKey(), List.of()).stream()
                        .map(result -> keys.number(result.key()))
                        .toList());
        return Answers.of(results).stream()
                .map(answer -> new Row(
                        keys.workload(answer.standings().getFirst().caseKey()),
                        answer.headline(),
                        answer.standings().stream().map(toCase).toList(),
                        answer.flips()))
                .toList();
    }

    static List<Summary> matchups(Results results, KeyIndex keys) {
        return results.matchups().stream()
                .flatMap(matchup -> MatchupSummary.of(matchup, results).stream())
                .map(summary -> new Summary(
                        keys.suite(summary.worstCase()),
                        RankingSentences.of(summary, keys.names()),
                        results.all().stream()
                                .map(Result::key)
                                .filter(key -> takesPart(key, summary.matchup(), results.versus()))
                                .map(keys::number)
                                .toList()))
                .toList();
    }

    private static boolean takesPart(ResultKey key, Matchup matchup, String versus) {
        String name = key.params().getOrDefault(versus, "");
        return matchup.benchmarks().contains(key.benchmark())
                && (matchup.contender().equals(name) || matchup.peers().contains(name));
    }

    private static String setting(ResultKey key) {
        var setting = new StringJoiner(", ");
        if (key.threads() != null) {
            setting.add(key.threads() + (key.threads() == 1 ? " thread" : " threads"));
        }
        if (key.cores() != null) {
            setting.add(key.cores() + (key.cores() == 1 ? " core" : " cores"));
        }
        return setting.toString();
    }
}
