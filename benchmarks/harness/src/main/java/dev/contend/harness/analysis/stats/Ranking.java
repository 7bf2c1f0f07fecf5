package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import java.util.Comparator;
import java.util.List;

/**
 * The contenders of one case, in order of one metric: the primary one, unless another is asked for.
 *
 * @param places best first
 * @param unranked those that failed, or whose score is not a number
 */
public record Ranking(List<Place> places, List<Result> unranked) {

    /**
     * One ranked contender.
     *
     * @param primary the metric that it is ranked by
     * @param behind how many times as fast the best is as this one
     */
    public record Place(Result result, Metric primary, Ratio behind) {}

    public Ranking {
        places = List.copyOf(places);
        unranked = List.copyOf(unranked);
    }

    public static Ranking of(List<Result> contenders) {
        return of(contenders, Metric.PRIMARY);
    }

    public static Ranking of(List<Result> contenders, String metric) {
        List<Result> ranked = contenders.stream()
                .filter(result -> hasScore(result, metric))
                .sorted(Comparator.comparingDouble(result -> cost(score(result, metric))))
                .toList();
        return new Ranking(
                ranked.stream()
                        .map(result -> new Place(
                                result,
                                score(result, metric),
                                Ratio.speedOf(score(ranked.getFirst(), metric), score(result, metric))))
                        .toList(),
                contenders.stream().filter(result -> !hasScore(result, metric)).toList());
    }

    /** Whether the machine was too busy for the order to mean anything. */
    public boolean isDisturbed() {
        return places.stream().anyMatch(place -> place.result().isDisturbed());
    }

    /** The contenders after the first that are shown to equal it, within the threshold. */
    public List<Place> tiedWithBest() {
        return places.stream().skip(1).filter(this::ties).toList();
    }

    /** Those after the first that are shown neither to equal it nor to be behind. */
    public List<Place> undecided() {
        return places.stream()
                .skip(1)
                .filter(place -> !ties(place) && isOpen(place))
                .toList();
    }

    private boolean ties(Place place) {
        // Counts of zero have no ratio.
        Estimate own = place.primary().estimate();
        boolean sameInEveryFork = own.low() == own.high()
                && own.equals(places.getFirst().primary().estimate());
        return !isDisturbed() && (place.behind().isTie() || sameInEveryFork);
    }

    /** Where the ratio has no interval, as with one fork, those of the scores themselves are all there is to go by. */
    private boolean isOpen(Place place) {
        Estimate top = places.getFirst().primary().estimate();
        Estimate own = place.primary().estimate();
        return isDisturbed()
                || (Double.isNaN(place.behind().standardError())
                        ? own.value() == top.value() || (own.low() <= top.high() && top.low() <= own.high())
                        : place.behind().isUndecided());
    }

    private static boolean hasScore(Result result, String name) {
        return result.metric(name)
                .filter(metric -> Double.isFinite(metric.estimate().value()))
                .isPresent();
    }

    private static Metric score(Result result, String name) {
        return result.metric(name).orElseThrow();
    }

    private static double cost(Metric metric) {
        return metric.better() == Direction.HIGHER
                ? -metric.estimate().value()
                : metric.estimate().value();
    }
}
