package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.StudentT;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresOptimizer.Optimum;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularMatrixException;
import org.apache.commons.math3.util.Pair;

/** Positive values as a sum of terms with unknown coefficients, fitted by least squares on logarithms, since noise multiplies. */
record LeastSquaresFit(RealVector coefficients, RealMatrix covariance, double squaredError, int degreesOfFreedom) {
    private static final int MOST_STEPS = 500;

    /**
     * Empty if the values do not settle the coefficients.
     *
     * @param terms a row for each value, and more rows than columns; the first column is all ones
     */
    static Optional<LeastSquaresFit> of(RealMatrix terms, double[] values) {
        double[] start = new double[terms.getColumnDimension()];
        start[0] = values[0];
        var problem = new LeastSquaresBuilder()
                .start(start)
                .target(Arrays.stream(values).map(Math::log).toArray())
                .model(point -> {
                    RealVector fitted = terms.operate(point);
                    RealMatrix slopes = MatrixUtils.createRealDiagonalMatrix(
                                    fitted.map(value -> 1 / value).toArray())
                            .multiply(terms);
                    // A step to a value without a logarithm has to look very bad, so that it is taken back.
                    return new Pair<>(fitted.map(value -> Math.log(Math.max(value, Double.MIN_NORMAL))), slopes);
                })
                .maxEvaluations(MOST_STEPS)
                .maxIterations(MOST_STEPS)
                .build();
        try {
            Optimum best = new LevenbergMarquardtOptimizer().optimize(problem);
            double squaredError = best.getCost() * best.getCost();
            int degrees = values.length - start.length;
            return Optional.of(new LeastSquaresFit(
                    best.getPoint(),
                    best.getCovariances(0).scalarMultiply(squaredError / degrees),
                    squaredError,
                    degrees));
        } catch (MathIllegalStateException | SingularMatrixException e) {
            return Optional.empty();
        }
    }

    /**
     * The ratio of two weighted sums of the coefficients, with Fieller's interval (1954). There is no interval unless
     * the denominator is surely positive.
     */
    Estimate ratio(double[] numerator, double[] denominator) {
        var top = new ArrayRealVector(numerator);
        var bottom = new ArrayRealVector(denominator);
        double above = top.dotProduct(coefficients);
        double below = bottom.dotProduct(coefficients);
        double t = StudentT.quantile((1 + Estimate.CONFIDENCE) / 2, degreesOfFreedom);
        double square = below * below - t * t * bottom.dotProduct(covariance.operate(bottom));
        double linear = above * below - t * t * top.dotProduct(covariance.operate(bottom));
        double constant = above * above - t * t * top.dotProduct(covariance.operate(top));
        if (!(below > 0 && square > 0)) {
            return Estimate.withoutInterval(above / below);
        }
        double root = Math.sqrt(Math.max(0, linear * linear - square * constant));
        return new Estimate(above / below, (linear - root) / square, (linear + root) / square);
    }
}
