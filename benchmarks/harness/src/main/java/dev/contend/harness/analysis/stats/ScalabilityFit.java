package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Gunther's Universal Scalability Law: N cores are {@code N / (1 + contention (N - 1) + coherence N (N - 1))} times as
 * fast as one. The intervals come from the scatter of the points round the curve, so a poor fit widens them.
 *
 * @param single the fitted score on one core, in the metric's unit
 * @param peak the number of cores that is fastest; empty where the points do not show that more cores ever slow it down
 * @param misfit the typical distance of a point from the curve, as a share of its score
 * @param mostCores the most that were measured
 */
public record ScalabilityFit(
        double single,
        Direction better,
        Estimate contention,
        Estimate coherence,
        Optional<Estimate> peak,
        double misfit,
        int mostCores) {

    /** Three coefficients, and two points more to tell how well they fit. */
    public static final int FEWEST_COUNTS = 5;

    private static final double POOR_FIT = 0.15;

    /** Less than this is rounding, in a curve without noise. */
    private static final double NEGLIGIBLE = 1e-10;

    /** Which of the law's three terms to use. No coefficient may be negative, and one that would be is left out. */
    private static final List<int[]> FEWER_TERMS = List.of(new int[] {0, 1}, new int[] {0, 2}, new int[] {0});

    /**
     * Empty with fewer than {@link #FEWEST_COUNTS} positive scores, or if they settle nothing. The law assumes that every
     * core has work, so the caller leaves out counts above the number of threads.
     */
    public static Optional<ScalabilityFit> of(SortedMap<Integer, Metric> byCores) {
        var points = byCores.entrySet().stream()
                .filter(point -> point.getKey() > 0 && score(point) > 0 && Double.isFinite(score(point)))
                .toList();
        if (points.size() < FEWEST_COUNTS) {
            return Optional.empty();
        }
        Direction better = points.getFirst().getValue().better();
        double first = score(points.getFirst());
        // Cores times the time of an operation is a sum of the law's terms. Times are in units of the first point's.
        double[] coreTimes = points.stream()
                .mapToDouble(point ->
                        point.getKey() * (better == Direction.LOWER ? score(point) / first : first / score(point)))
                .toArray();
        RealMatrix terms = MatrixUtils.createRealMatrix(points.stream()
                .map(point -> new double[] {1, point.getKey() - 1.0, point.getKey() * (point.getKey() - 1.0)})
                .toArray(double[][]::new));
        return LeastSquaresFit.of(terms, coreTimes).map(free -> {
            Curve curve = Curve.best(free, terms, coreTimes);
            double contention = curve.coefficients[1] / curve.coefficients[0];
            double coherence = curve.coefficients[2] / curve.coefficients[0];
            return new ScalabilityFit(
                    better == Direction.LOWER ? first * curve.coefficients[0] : first / curve.coefficients[0],
                    better,
                    bounded(contention, free.ratio(new double[] {0, 1, 0}, new double[] {1, 0, 0})),
                    bounded(coherence, free.ratio(new double[] {0, 0, 1}, new double[] {1, 0, 0})),
                    peak(contention, coherence, free),
                    Math.expm1(Math.sqrt(curve.squaredError / points.size())),
                    points.getLast().getKey());
        });
    }

    /** The score on that many cores, in the metric's unit. */
    public double predict(double cores) {
        double speedUp = cores / (1 + contention.value() * (cores - 1) + coherence.value() * cores * (cores - 1));
        return better == Direction.LOWER ? single / speedUp : single * speedUp;
    }

    public boolean isPoor() {
        return misfit > POOR_FIT;
    }

    private static Optional<Estimate> peak(double contention, double coherence, LeastSquaresFit free) {
        Estimate squared = free.ratio(new double[] {1, -1, 0}, new double[] {0, 0, 1});
        if (!squared.hasInterval() || coherence < NEGLIGIBLE) {
            boolean onlyFalls =
                    free.ratio(new double[] {0, 1, 0}, new double[] {1, 0, 0}).low() > 1;
            return onlyFalls ? Optional.of(new Estimate(1, 1, 1)) : Optional.empty();
        }
        Estimate range = bounded((1 - contention) / coherence, squared);
        DoubleUnaryOperator cores = square -> Math.sqrt(Math.max(1, square));
        return Optional.of(new Estimate(
                cores.applyAsDouble(range.value()),
                cores.applyAsDouble(range.low()),
                cores.applyAsDouble(range.high())));
    }

    /** The free fit's interval, cut off at zero and stretched to hold the value. */
    private static Estimate bounded(double value, Estimate free) {
        DoubleUnaryOperator cut = bound -> bound < NEGLIGIBLE ? 0 : bound;
        return new Estimate(
                cut.applyAsDouble(value),
                cut.applyAsDouble(Math.min(value, free.low())),
                cut.applyAsDouble(Math.max(value, free.high())));
    }

    private static double score(Map.Entry<Integer, Metric> point) {
        return point.getValue().estimate().value();
    }

    private static final class Curve {
        final double[] coefficients = new double[3];
        double squaredError = Double.POSITIVE_INFINITY;

        /** The closest curve without a negative coefficient. The first term alone always gives one. */
        static Curve best(LeastSquaresFit free, RealMatrix terms, double[] values) {
            var curve = new Curve();
            if (!curve.offer(free, new int[] {0, 1, 2})) {
                int[] rows = IntStream.range(0, values.length).toArray();
                FEWER_TERMS.forEach(used -> LeastSquaresFit.of(terms.getSubMatrix(rows, used), values)
                        .ifPresent(fit -> curve.offer(fit, used)));
            }
            return curve;
        }

        private boolean offer(LeastSquaresFit fit, int[] used) {
            if (fit.coefficients().getMinValue() < 0 || fit.squaredError() >= squaredError) {
                return false;
            }
            squaredError = fit.squaredError();
            Arrays.fill(coefficients, 0);
            for (int term = 0; term < used.length; term++) {
                coefficients[used[term]] = fit.coefficients().getEntry(term);
            }
            return true;
        }
    }
}
