package dev.contend.harness.analysis.history;

import java.util.ArrayList;
import java.util.List;

/** Fits levels and ramps to any stretch of a series, each in constant time. Both ends of a stretch are included. */
final class SegmentFits {
    /** The runs that a level must last. */
    static final int LEAST_LEVEL = 3;

    private final double[] sums;
    private final double[] squares;
    private final double[] moments;

    SegmentFits(double[] values) {
        sums = new double[values.length + 1];
        squares = new double[values.length + 1];
        moments = new double[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            sums[i + 1] = sums[i] + values[i];
            squares[i + 1] = squares[i] + values[i] * values[i];
            moments[i + 1] = moments[i] + i * values[i];
        }
    }

    /**
     * The last index before each step of the staircase that fits best, when a step costs {@code penalty}: the optimal
     * partitioning of Jackson and others (2005).
     */
    List<Integer> staircase(double penalty) {
        int length = sums.length - 1;
        double[] cost = new double[length + 1];
        int[] lastStart = new int[length + 1];
        for (int end = LEAST_LEVEL; end <= length; end++) {
            cost[end] = levelMisfit(0, end - 1);
            for (int start = LEAST_LEVEL; start <= end - LEAST_LEVEL; start++) {
                double split = cost[start] + penalty + levelMisfit(start, end - 1);
                if (split < cost[end]) {
                    cost[end] = split;
                    lastStart[end] = start;
                }
            }
        }
        var steps = new ArrayList<Integer>();
        for (int start = lastStart[length]; start > 0; start = lastStart[start]) {
            steps.addFirst(start - 1);
        }
        return steps;
    }

    Ramp ramp(int first, int last, int from, int to) {
        double count = last - first + 1.0;
        double length = to - from;
        double shape = (length + 1) / 2 + (last - to);
        double shapeSquared = (length + 1) * (2 * length + 1) / (6 * length) + (last - to);
        double product =
                (sum(moments, from + 1, to) - from * sum(sums, from + 1, to)) / length + sum(sums, to + 1, last);

        double meanShape = shape / count;
        double mean = sum(sums, first, last) / count;
        double spread = shapeSquared - shape * meanShape;
        double size = (product - shape * mean) / spread;
        double before = mean - size * meanShape;
        return new Ramp(
                from,
                to,
                before,
                before + size,
                1 / count + meanShape * meanShape / spread,
                1 / count + (1 - meanShape) * (1 - meanShape) / spread,
                1 / spread,
                levelMisfit(first, last) - size * size * spread);
    }

    /** The best ramp in a stretch, or {@code incumbent}. One that is not a step must fit better by {@code slopePenalty}. */
    Ramp best(int first, int last, Ramp incumbent, double slopePenalty) {
        Ramp best = ramp(first, last, incumbent.from(), incumbent.to());
        double least = best.misfit() + (best.isStep() ? 0 : slopePenalty);
        // The middle of a ramp keeps as far from the ends as a step must.
        int margin = 2 * LEAST_LEVEL - 1;
        for (int from = first; from < last; from++) {
            int latest = Math.min(last, 2 * last - margin - from);
            for (int to = Math.max(from + 1, 2 * first + margin - from); to <= latest; to++) {
                Ramp ramp = ramp(first, last, from, to);
                double cost = ramp.misfit() + (ramp.isStep() ? 0 : slopePenalty);
                if (cost < least) {
                    least = cost;
                    best = ramp;
                }
            }
        }
        return best;
    }

    private double levelMisfit(int first, int last) {
        double sum = sum(sums, first, last);
        return sum(squares, first, last) - sum * sum / (last - first + 1);
    }

    private static double sum(double[] running, int first, int last) {
        return running[last + 1] - running[first];
    }
}
