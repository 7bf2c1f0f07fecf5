package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.StudentT;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Tells whether forks still got faster while they were being measured. */
public final class WarmupTrend {
    /** For each of the shapes. */
    private static final double LEVEL = 0.001;

    private static final double LEAST_GAIN = Math.log(1.05);
    private static final int FEWEST_ITERATIONS = 3;

    /** Neighbouring iterations resemble each other, so a long fork is cut into blocks, whose means do so less. */
    private static final int MOST_BLOCKS = 8;

    /** How warming up can go: evenly, levelling off, or with one cold iteration. */
    private static final List<IntToDoubleFunction> SHAPES =
            List.of(at -> at, at -> -1.0 / (at + 1), at -> Math.min(at, 1));

    private WarmupTrend() {}

    /** How much faster, as a share, given the logarithms of each fork's iterations; empty if they did not get faster. */
    public static Optional<Double> gain(List<double[]> logs, Direction better) {
        int sign = better == Direction.HIGHER ? 1 : -1;
        List<double[]> speeds = logs.stream()
                .filter(fork -> fork.length >= FEWEST_ITERATIONS)
                .map(fork -> blocks(fork, sign))
                .toList();
        if (better == Direction.NONE || speeds.isEmpty()) {
            return Optional.empty();
        }
        double gain = speeds.stream()
                .mapToDouble(fork -> fork[fork.length - 1] - fork[0])
                .average()
                .orElseThrow();
        return gain >= LEAST_GAIN && SHAPES.stream().anyMatch(shape -> climbs(speeds, shape))
                ? Optional.of(Math.expm1(gain))
                : Optional.empty();
    }

    private static double[] blocks(double[] fork, int sign) {
        double[] means = new double[Math.min(fork.length, MOST_BLOCKS)];
        for (int block = 0; block < means.length; block++) {
            int from = block * fork.length / means.length;
            means[block] = sign * StatUtils.mean(fork, from, (block + 1) * fork.length / means.length - from);
        }
        return means;
    }

    /** A one-sided t-test of a slope that all forks share, each at a level of its own. */
    private static boolean climbs(List<double[]> speeds, IntToDoubleFunction shape) {
        double xx = 0;
        double xy = 0;
        double yy = 0;
        int degrees = -1;
        for (double[] fork : speeds) {
            double[] xs = IntStream.range(0, fork.length).mapToDouble(shape).toArray();
            double meanX = StatUtils.mean(xs);
            double meanY = StatUtils.mean(fork);
            for (int at = 0; at < fork.length; at++) {
                xx += (xs[at] - meanX) * (xs[at] - meanX);
                xy += (xs[at] - meanX) * (fork[at] - meanY);
                yy += (fork[at] - meanY) * (fork[at] - meanY);
            }
            degrees += fork.length - 1;
        }
        double scatter = Math.max(0, yy - xy * xy / xx) / degrees;
        return xy > 0 && StudentT.tail(xy / Math.sqrt(xx * scatter), degrees) < LEVEL;
    }
}
