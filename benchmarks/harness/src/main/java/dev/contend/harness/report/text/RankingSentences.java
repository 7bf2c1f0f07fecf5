package dev.contend.harness.report.text;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.stats.MatchupSummary;
import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.analysis.stats.Ranking.Place;
import dev.contend.harness.analysis.stats.Reversal;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Result;
import java.util.List;
import java.util.Optional;

/** The sentences that sum up a case or a matchup. */
public final class RankingSentences {
    public static final String NO_VERDICT = "No verdict: " + Result.DISTURBED;
    public static final String SIMULATED_SCORE = "a simulated score is only the simulator's own speed";

    /** A longer list would not fit on a line, and the table marks each anyway. */
    private static final int MOST_NAMED = 2;

    private RankingSentences() {}

    static String of(Ranking ranking, DisplayNames names) {
        List<Place> places = ranking.places();
        if (places.isEmpty()) {
            return "No contender has a score.";
        }
        String best = names.contender(places.getFirst().result());
        if (places.size() == 1) {
            return "Only " + best + " has a score.";
        }
        if (ranking.isDisturbed()) {
            return NO_VERDICT + ". The scores may be far off; measure again when it is idle.";
        }
        List<Place> ties = ranking.tiedWithBest();
        List<Place> open = ranking.undecided();
        if (!open.isEmpty()) {
            Place closest = open.getFirst();
            return "Undecided: " + best + " against " + listed(open, names) + ". It scored " + margin(closest, names)
                    + (ties.isEmpty() ? "" : " It ties with " + listed(ties, names) + ".");
        }
        if (ties.isEmpty()) {
            return best
                    + (places.get(1).behind().estimate().hasInterval() ? " is fastest: " : " scored best: ")
                    + margin(places.get(1), names);
        }
        return (ties.size() == 1 ? "A tie: " + best + " is " : best + " ties with " + listed(ties, names) + "; it is ")
                + margin(ties.getFirst(), names);
    }

    private static String margin(Place behind, DisplayNames names) {
        Estimate lead = behind.behind().estimate();
        return Figures.times(lead) + " as fast as " + names.contender(behind.result()) + " (" + interval(lead) + ").";
    }

    private static String listed(List<Place> places, DisplayNames names) {
        return places.size() > MOST_NAMED
                ? places.size() + " others"
                : places.stream().map(place -> names.contender(place.result())).collect(joining(" and "));
    }

    /** {@code tie}, {@code undecided}, or nothing for one that is shown to be behind. */
    public static String word(Place place, Ranking ranking) {
        return ranking.tiedWithBest().contains(place)
                ? "tie"
                : ranking.undecided().contains(place) ? "undecided" : "";
    }

    /** Such as {@code near cores, 43.0 ns apart}; empty where the distance is not known. */
    public static Optional<String> distance(List<Result> contenders) {
        List<Result> known =
                contenders.stream().filter(each -> each.distance().isPresent()).toList();
        List<Distance> distances = known.stream()
                .flatMap(each -> each.distance().stream())
                .distinct()
                .toList();
        return distances.size() == 1
                ? Optional.of(distances.getFirst().word() + " cores, "
                        + Figures.nanos(Estimate.of(known.stream()
                                        .mapToDouble(Result::tripNanos)
                                        .toArray())
                                .value()) + " apart")
                : Optional.empty();
    }

    public static String of(Reversal reversal, DisplayNames names) {
        String near = names.contender(reversal.nearWinner());
        String far = names.contender(reversal.farWinner());
        return "The order depends on the cores. On near ones " + near + " is "
                + Figures.times(reversal.near().estimate())
                + " as fast as " + far + " (" + interval(reversal.near().estimate()) + "); on far ones " + far + " is "
                + Figures.times(reversal.far().estimate()) + " as fast as " + near + " ("
                + interval(reversal.far().estimate()) + ").";
    }

    private static String rivalIn(MatchupSummary summary) {
        List<String> peers = summary.peers();
        if (peers.isEmpty()) {
            return summary.bestPeers().entrySet().stream()
                    .map(peer -> peer.getKey() + " in " + peer.getValue())
                    .collect(joining(", ", "the best peer that ran in each case, ", ""));
        }
        return peers.size() == 1
                ? peers.getFirst()
                : (peers.size() == 2 ? "the better of " : "the best of ")
                        + String.join(", ", peers.subList(0, peers.size() - 1)) + " and " + peers.getLast();
    }

    public static String of(MatchupSummary summary, DisplayNames names) {
        String rival = rivalIn(summary);
        Estimate speed = summary.speed().estimate();
        String sentence = summary.matchup().contender() + " is " + Figures.times(speed) + " as fast as " + rival + " ("
                + (summary.speed().isTie() ? "a tie, " : summary.speed().isUndecided() ? "undecided, " : "")
                + interval(speed) + ")";
        String worst = names.of(summary.worstCase());
        return DisplayNames.printable(
                summary.cases() == 1
                        ? sentence + " in one case: " + worst + "."
                        : sentence + " in the geometric mean of " + summary.cases() + " cases. The median is "
                                + Figures.number(summary.median()) + "x, the best " + Figures.number(summary.best())
                                + "x, and the worst "
                                + Figures.times(summary.worstSpeed().estimate()) + ", in " + worst + ".");
    }

    private static String interval(Estimate ratio) {
        return ratio.hasInterval()
                ? Figures.CONFIDENCE + " interval " + Figures.number(ratio.low()) + " to "
                        + Figures.number(ratio.high())
                : ratio.value() > 0 && Double.isFinite(ratio.value())
                        ? "too few forks for an interval"
                        : "no interval for a score of zero";
    }
}
