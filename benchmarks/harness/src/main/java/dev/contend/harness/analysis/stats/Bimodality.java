package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.StudentT;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/** Tells whether a result's iterations, or its forks, fall into two groups with next to nothing between them. */
public final class Bimodality {
    private static final double LEVEL = 0.005;
    private static final double LEAST_GAP = Math.log(1.1);

    /** So far apart that no ordinary difference between forks explains it. */
    private static final double WIDE_GAP = Math.log(1.5);

    /** In standard deviations within the groups. Halving a bell gives 2.7, and halving an even spread 3.5. */
    private static final double LEAST_SEPARATION = 5;

    /** A smaller group is outliers. */
    private static final double LEAST_SHARE = 0.2;

    private Bimodality() {}

    /** Two groups, of forks or else of iterations, each with its size and its typical value. */
    public record Modes(boolean ofForks, int lower, double low, int upper, double high) {}

    /** Takes the logarithms of each fork's iterations. */
    public static Optional<Modes> of(List<double[]> logs) {
        // Forks always differ a little. That is no mode, unless forks switch between the groups or the gap is wide.
        return Split.of(logs.stream().flatMapToDouble(Arrays::stream).sorted().toArray(), 3)
                .filter(split -> split.gap() >= WIDE_GAP
                        || 2 * logs.stream().filter(split::divides).count() >= logs.size())
                .map(split -> split.modes(false))
                .or(() -> Split.of(
                                logs.stream()
                                        .mapToDouble(StatUtils::mean)
                                        .sorted()
                                        .toArray(),
                                2)
                        .map(split -> split.modes(true)));
    }

    private record Split(double low, double high, int lower, int count) {
        /** The cut that leaves the least variance within the groups (Otsu, 1979), if the groups are really apart. */
        static Optional<Split> of(double[] sorted, int fewest) {
            int count = sorted.length;
            double mean = StatUtils.mean(sorted);
            double below = 0;
            double explained = 0;
            int cut = 0;
            for (int lower = 1; lower < count; lower++) {
                below += sorted[lower - 1] - mean;
                double between = below * below * count / lower / (count - lower);
                if (between > explained) {
                    explained = between;
                    cut = lower;
                }
            }
            if (Math.min(cut, count - cut) < Math.max(fewest, LEAST_SHARE * count)) {
                return Optional.empty();
            }
            var split = new Split(StatUtils.mean(sorted, 0, cut), StatUtils.mean(sorted, cut, count - cut), cut, count);
            double within = Math.max(0, StatUtils.variance(sorted) * (count - 1) - explained) / (count - 2);
            // The cut is the best of all 2^count ways to form two groups, and the t-test has to allow for that.
            boolean apart = split.gap() >= Math.max(LEAST_GAP, LEAST_SEPARATION * Math.sqrt(within))
                    && StudentT.tail(Math.sqrt(explained / within), count - 2.0) <= Math.scalb(LEVEL, -count);
            return apart ? Optional.of(split) : Optional.empty();
        }

        double gap() {
            return high - low;
        }

        boolean divides(double[] fork) {
            double middle = (low + high) / 2;
            return StatUtils.min(fork) < middle && middle < StatUtils.max(fork);
        }

        Modes modes(boolean ofForks) {
            return new Modes(ofForks, lower, Math.exp(low), count - lower, Math.exp(high));
        }
    }
}
