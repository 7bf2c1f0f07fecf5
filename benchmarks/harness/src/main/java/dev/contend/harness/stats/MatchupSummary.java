package dev.contend.harness.stats;

import dev.contend.harness.result.Matchup;
import dev.contend.harness.result.Metric;
import dev.contend.harness.result.ResultKey;
import dev.contend.harness.result.Results;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A contender's speed over that of its best peer in each case; above 1 the contender is the faster. The best peer is the
 * one that scored best, so where peers are level their luck counts against the contender.
 *
 * @param peers those of the matchup that have a score in a case that counts
 * @param speed the geometric mean over the cases
 */
public record MatchupSummary(
        Matchup matchup, List<String> peers, Ratio speed, int cases, ResultKey worstCase, Ratio worstSpeed) {

    /** Empty if there is no case in which both the contender and a peer have a score. */
    public static Optional<MatchupSummary> of(Matchup matchup, Results results) {
        var speeds = new LinkedHashMap<ResultKey, Ratio>();
        var scored = new HashSet<String>();
        results.byCase().forEach((key, contenders) -> {
            if (matchup.benchmarks().contains(key.benchmark())) {
                var ranking = Ranking.of(contenders);
                var ours = best(ranking, results.versus(), List.of(matchup.contender()));
                var theirs = best(ranking, results.versus(), matchup.peers());
                if (ours.isPresent() && theirs.isPresent()) {
                    speeds.put(key, Ratio.speedOf(ours.get(), theirs.get()));
                    ranking.places()
                            .forEach(place ->
                                    scored.add(place.result().key().params().get(results.versus())));
                }
            }
        });
        if (speeds.isEmpty()) {
            return Optional.empty();
        }
        var worst =
                Collections.min(speeds.entrySet(), Map.Entry.comparingByValue(Comparator.comparingDouble(Ratio::log)));
        var mean = Ratio.geometricMean(List.copyOf(speeds.values()));
        List<String> peers = matchup.peers().stream().filter(scored::contains).toList();
        return Optional.of(new MatchupSummary(matchup, peers, mean, speeds.size(), worst.getKey(), worst.getValue()));
    }

    private static Optional<Metric> best(Ranking ranking, String versus, List<String> names) {
        return ranking.places().stream()
                .filter(place -> names.stream()
                        .anyMatch(name ->
                                name.equals(place.result().key().params().get(versus))))
                .map(Ranking.Place::primary)
                .findFirst();
    }
}
