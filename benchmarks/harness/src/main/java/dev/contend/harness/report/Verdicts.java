package dev.contend.harness.report;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.result.Estimate;
import dev.contend.harness.stats.MatchupSummary;
import dev.contend.harness.stats.Ranking;
import dev.contend.harness.stats.Ranking.Place;
import java.util.List;

/** The sentences that sum up a case or a matchup. */
public final class Verdicts {
    public static final String SIMULATED_SCORE = "a simulated score is only the simulator's own speed";

    /** A longer list would not fit on a line, and the table marks every tie anyway. */
    private static final int MOST_TIES_NAMED = 2;

    private Verdicts() {}

    static String of(Ranking ranking, Names names) {
        List<Place> places = ranking.places();
        if (places.isEmpty()) {
            return "No contender has a score.";
        }
        String best = names.contender(places.getFirst().result());
        if (places.size() == 1) {
            return "Only " + best + " has a score.";
        }
        Estimate lead = places.get(1).behind().estimate();
        String margin = Figures.times(lead) + " as fast as "
                + names.contender(places.get(1).result()) + " (" + interval(lead) + ").";
        List<Place> ties = ranking.tiedWithBest();
        if (ties.isEmpty()) {
            return best + (lead.hasInterval() ? " is fastest: " : " scored best: ") + margin;
        }
        if (ties.equals(List.of(places.get(1)))) {
            return "A tie: " + best + " is " + margin;
        }
        String tied = ties.size() > MOST_TIES_NAMED
                ? ties.size() + " others"
                : ties.stream().map(place -> names.contender(place.result())).collect(joining(" and "));
        return best + " ties with " + tied + "; it is " + margin;
    }

    public static String of(MatchupSummary summary, Names names) {
        List<String> peers = summary.peers();
        String rival = peers.size() == 1
                ? peers.getFirst()
                : (peers.size() == 2 ? "the better of " : "the best of ")
                        + String.join(", ", peers.subList(0, peers.size() - 1)) + " and " + peers.getLast();
        Estimate speed = summary.speed().estimate();
        String sentence = summary.matchup().contender() + " is " + Figures.times(speed) + " as fast as " + rival + " ("
                + (summary.speed().isTie() ? "a tie, " : "") + interval(speed) + ")";
        String worst = names.of(summary.worstCase());
        return Names.printable(
                summary.cases() == 1
                        ? sentence + " in one case: " + worst + "."
                        : sentence + " in the geometric mean of " + summary.cases() + " cases; at worst "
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
