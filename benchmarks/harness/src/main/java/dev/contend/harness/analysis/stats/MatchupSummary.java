package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * A contender's speed over that of its best peer in each case; above 1 the contender is the faster. The best peer is the
 * one that scored best, so where peers are level their luck counts against the contender.
 *
 * @param peers those of the matchup that have a score in every case that counts; empty if the cases have different ones
 * @param bestPeers in how many cases each was the best peer
 * @param speed the geometric mean over the cases
 * @param median of the cases' ratios, which a few large wins do not move
 */
public record MatchupSummary(
        Matchup matchup,
        List<String> peers,
        Map<String, Integer> bestPeers,
        Ratio speed,
        int cases,
        ResultKey worstCase,
        Ratio worstSpeed,
        double median,
        double best) {

    /** Empty if there is no undisturbed case in which both the contender and a peer have a score. */
    public static Optional<MatchupSummary> of(Matchup matchup, Results results) {
        var speeds = new LinkedHashMap<ResultKey, Ratio>();
        var fields = new HashSet<List<String>>();
        var bestPeers = new LinkedHashMap<String, Integer>();
        results.byCase().forEach((key, contenders) -> {
            var ranking = Ranking.of(matchup.benchmarks().contains(key.benchmark()) ? contenders : List.of());
            var scores = new LinkedHashMap<String, Metric>();
            ranking.places()
                    .forEach(place -> scores.put(
                            place.result().key().params().getOrDefault(results.versus(), ""), place.primary()));
            Metric ours = scores.get(matchup.contender());
            scores.keySet().retainAll(matchup.peers());
            if (ours != null && !scores.isEmpty() && !ranking.isDisturbed()) {
                speeds.put(key, Ratio.speedOf(ours, scores.firstEntry().getValue()));
                bestPeers.merge(scores.firstEntry().getKey(), 1, Integer::sum);
                fields.add(matchup.peers().stream().filter(scores::containsKey).toList());
            }
        });
        if (speeds.isEmpty()) {
            return Optional.empty();
        }
        var worst =
                Collections.min(speeds.entrySet(), Map.Entry.comparingByValue(Comparator.comparingDouble(Ratio::log)));
        var logs = new DescriptiveStatistics(
                speeds.values().stream().mapToDouble(Ratio::log).toArray());
        var mean = Ratio.geometricMean(List.copyOf(speeds.values()));
        List<String> peers = fields.size() == 1 ? fields.iterator().next() : List.of();
        return Optional.of(new MatchupSummary(
                matchup,
                peers,
                bestPeers,
                mean,
                speeds.size(),
                worst.getKey(),
                worst.getValue(),
                Math.exp(logs.getPercentile(50)),
                Math.exp(logs.getMax())));
    }
}
