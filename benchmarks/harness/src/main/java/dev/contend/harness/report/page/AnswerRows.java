package dev.contend.harness.report.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.contend.harness.analysis.stats.MatchupSummary;
import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.answer.Answers;
import dev.contend.harness.report.answer.Criterion;
import dev.contend.harness.report.answer.Standing;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.RankingSentences;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers and the like-for-like summaries, as the page lists them. */
final class AnswerRows {
    /**
     * @param best places in the list of results
     * @param marks of all contenders, since a filter can make any of them the best
     * @param keys of all contenders, for the filters
     * @param order the results that have a score, best first; none if the machine was too busy
     * @param leads for each of those, its lead over each later one, so that the page can rank any few of them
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
            List<Integer> keys,
            List<Integer> order,
            List<List<Lead>> leads) {}

    /** @param kind {@code clear}, {@code tie}, {@code undecided}, or {@code unsure} where there is no interval */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"kind", "times", "interval"})
    record Lead(String kind, @Nullable Double times, String interval) {}

    /** @param margin words a lead, with {@code {times}} and {@code {loser}} to fill in */
    record Row(
            int workload,
            boolean simulated,
            String wins,
            String margin,
            String headline,
            List<Case> standings,
            List<String> flips) {}

    record Summary(String suite, String sentence, List<Integer> keys) {}

    /** Pairs grow with the square of the contenders. One that is further behind than this is compared by its score alone. */
    private static final int MOST_LEADS = 16;

    private AnswerRows() {}

    static List<Row> answers(Results results, KeyIndex keys) {
        var places = new HashMap<ResultKey, Integer>();
        for (int place = 0; place < results.all().size(); place++) {
            places.put(results.all().get(place).key(), place);
        }
        return Answers.of(results).stream()
                .map(answer -> new Row(
                        keys.workload(answer.standings().getFirst().caseKey()),
                        answer.criterion() != Criterion.SPEED,
                        answer.criterion().wins,
                        answer.criterion().margin("{times}", "{loser}"),
                        answer.headline(),
                        answer.standings().stream()
                                .map(standing -> describe(standing, answer.criterion(), keys, places))
                                .toList(),
                        answer.flips()))
                .toList();
    }

    private static Case describe(
            Standing standing, Criterion criterion, KeyIndex keys, Map<ResultKey, Integer> places) {
        Ranking ranking = standing.ranking();
        Function<List<Result>, List<Integer>> numbered = some -> ranking.isDisturbed()
                ? List.of()
                : some.stream()
                        .map(result -> Objects.requireNonNull(places.get(result.key())))
                        .toList();
        List<Result> order =
                ranking.places().stream().map(Ranking.Place::result).toList();
        return new Case(
                setting(standing.caseKey()),
                numbered.apply(standing.best()),
                standing.isClear(),
                standing.isTie(),
                standing.isUndecided(),
                RankingSentences.distance(standing.best()).orElse(""),
                standing.verdict(),
                Answers.marks(order, keys.names()),
                Stream.concat(order.stream(), ranking.unranked().stream())
                        .map(result -> keys.number(result.key()))
                        .toList(),
                numbered.apply(order),
                IntStream.range(0, order.size() - 1)
                        .mapToObj(first -> leads(Ranking.of(
                                order.subList(first, Math.min(order.size(), first + 1 + MOST_LEADS)),
                                criterion.metric)))
                        .toList());
    }

    private static List<Lead> leads(Ranking ranking) {
        return ranking.places().stream()
                .skip(1)
                .map(place -> {
                    Estimate times = place.behind().estimate();
                    String word = RankingSentences.word(place, ranking);
                    return new Lead(
                            !word.isEmpty() ? word : times.hasInterval() ? "clear" : "unsure",
                            times.value() > 0 && Double.isFinite(times.value())
                                    ? new BigDecimal(times.value(), new MathContext(4)).doubleValue()
                                    : null,
                            times.hasInterval()
                                    ? Figures.number(times.low()) + " to " + Figures.number(times.high())
                                    : "");
                })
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
