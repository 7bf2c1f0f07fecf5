package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Matching;
import dev.contend.harness.model.Matching.Match;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import java.util.ArrayList;
import java.util.List;

/**
 * What a machine can detect in one benchmark, learnt by comparing a build with itself. Noise is a standard deviation.
 *
 * @param forkNoise in the ratio of two forks that ran at different times
 * @param pairNoise in the ratio of two that ran together
 * @param detectable the slowdown that so many pairs would catch four times in five, among so many benchmarks
 */
public record Sensitivity(ResultKey key, int pairs, double forkNoise, double pairNoise, double detectable) {
    /** For each benchmark that has two pairs or more. */
    public static List<Sensitivity> of(Source base, Source same) {
        List<Match> matches = Matching.of(base, same);
        var found = new ArrayList<Sensitivity>();
        for (Match match : matches) {
            Metric one = match.base() == null ? null : match.base().primary().orElse(null);
            Metric other = match.candidate() == null
                    ? null
                    : match.candidate().primary().orElse(null);
            if (one == null || other == null) {
                continue;
            }
            Difference difference = new Evidence(one, other, 1, 0).difference();
            if (difference.basis() == Difference.Basis.PAIRS) {
                double apart = Noise.of(one, difference.scale()).forkVariance()
                        + Noise.of(other, difference.scale()).forkVariance();
                int worse = one.better() == Direction.HIGHER ? -1 : 1;
                double detectable = difference
                        .outlook(0, ResultComparator.FALSE_ALARMS / matches.size(), worse)
                        .detectable();
                found.add(new Sensitivity(
                        match.key(),
                        one.forks().size(),
                        Math.sqrt(apart),
                        Math.sqrt(difference.forkVariance()),
                        detectable));
            }
        }
        return found;
    }
}
