package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.analysis.stats.Ranking.Place;
import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.analysis.stats.Reversal;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.RankingSentences;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One case, ranked as the terminal's table ranks it. */
record RankedCase(Criterion criterion, Standing standing, List<Caveats.Mark> marks, DisplayNames names) {

    /** Empty if no contender has a score. */
    static Optional<RankedCase> of(ResultKey key, List<Result> contenders, Criterion criterion, DisplayNames names) {
        var ranking = Ranking.of(contenders, criterion.metric);
        if (ranking.places().isEmpty()) {
            return Optional.empty();
        }
        List<Result> best = Stream.concat(ranking.places().stream().limit(1), ranking.tiedWithBest().stream())
                .map(Place::result)
                .toList();
        Set<ResultKey> leading = best.stream().map(Result::key).collect(Collectors.toSet());
        Optional<Place> next = ranking.places().stream()
                .filter(place -> !leading.contains(place.result().key()))
                .findFirst();
        List<Caveats.Mark> marks = Caveats.of(best, contenders, names);
        var standing = new Standing(
                key,
                ranking,
                best,
                ranking.undecided().stream().map(Place::result).toList(),
                next.map(Place::result).orElse(null),
                next.map(Place::behind).orElse(null),
                verdict(ranking, best, next, criterion, names)
                        + RankingSentences.distance(contenders)
                                .map(distance -> "; on " + distance)
                                .orElse("")
                        + unranked(ranking, names));
        return Optional.of(new RankedCase(criterion, standing, marks, names));
    }

    Ranking ranking() {
        return standing.ranking();
    }

    /** The contender that scored best. */
    String top() {
        return names.contender(standing.best().getFirst());
    }

    List<String> best() {
        return standing.best().stream().map(names::contender).toList();
    }

    /** The best, and those that may be. */
    List<String> unbeaten() {
        return Stream.concat(standing.best().stream(), standing.undecided().stream())
                .map(names::contender)
                .toList();
    }

    /** The ratio of the one that scored best to its closest undecided rival. */
    String openMargin() {
        Place closest = ranking().undecided().getFirst();
        return margin(closest.behind(), names.contender(closest.result()), criterion);
    }

    Optional<String> reversal() {
        return Reversal.among(ranking().places().stream().map(Place::result).toList())
                .map(found -> RankingSentences.of(found, names));
    }

    /** Whether both have a score here, and the interval of their ratio shows the first to be the better. */
    boolean beats(String winner, String loser) {
        return score(winner)
                .flatMap(first -> score(loser).map(second -> Ratio.speedOf(first, second)))
                .filter(ratio -> ratio.estimate().low() > 1
                        && !ratio.isTie()
                        && !ranking().isDisturbed())
                .isPresent();
    }

    Optional<Metric> score(String contender) {
        return ranking().places().stream()
                .filter(place -> names.contender(place.result()).equals(contender))
                .map(Place::primary)
                .findFirst();
    }

    static String margin(Ratio lead, String loser, Criterion criterion) {
        Estimate times = lead.estimate();
        return Double.isFinite(times.value()) && times.value() > 0
                ? criterion.margin(Figures.times(times), loser) + " (" + AnswerPhrases.interval(times) + ")"
                : "ahead of " + loser + " (no ratio for a score of zero or less)";
    }

    private static String verdict(
            Ranking ranking, List<Result> best, Optional<Place> next, Criterion criterion, DisplayNames names) {
        if (ranking.isDisturbed()) {
            return RankingSentences.NO_VERDICT;
        }
        if (!ranking.undecided().isEmpty()) {
            Place closest = ranking.undecided().getFirst();
            return "undecided against "
                    + AnswerPhrases.list(ranking.undecided().stream()
                            .map(place -> names.contender(place.result()))
                            .toList())
                    + "; it scored "
                    + margin(closest.behind(), names.contender(closest.result()), criterion);
        }
        Optional<String> margin = next.map(place -> margin(place.behind(), names.contender(place.result()), criterion));
        if (best.size() == 1) {
            return margin.orElse("the only one with a score");
        }
        return margin.map(text -> "a tie; " + names.contender(best.getFirst()) + " leads the rest: " + text)
                .orElse("a tie");
    }

    private static String unranked(Ranking ranking, DisplayNames names) {
        return ranking.unranked().isEmpty()
                ? ""
                : "; no score for "
                        + AnswerPhrases.list(ranking.unranked().stream()
                                .map(names::contender)
                                .toList());
    }
}
