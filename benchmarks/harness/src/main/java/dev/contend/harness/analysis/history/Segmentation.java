package dev.contend.harness.analysis.history;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.StudentT;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The significant steps and slopes of one series. It starts from a staircase with too many steps, turns into slopes
 * those that a slope explains, and drops the weakest until all that remain are significant.
 */
final class Segmentation {
    /** How much better than a step a slope must fit, in variances of the noise. */
    private static final double SLOPE_PENALTY = 5;

    /** The 95% bound on the likelihood ratio of a step's place, from Siegmund (1988). */
    private static final double PLACE_BOUND = 7.35;

    /** Each place is tried for a rise and a fall, and as a step and a slope. */
    private static final int TESTS_AT_EACH_PLACE = 4;

    private static final double MOST_CORRELATION = 0.8;

    private final double[] values;
    private final double level;
    private final double leastCorrelation;
    private final SegmentFits fits;
    private final List<Ramp> ramps = new ArrayList<>();
    private double variance;

    /** How much the variance of a mean grows because neighbouring runs share their noise. */
    private double inflation = 1;

    /** {@code level} is the chance of a false alarm that this series is allowed. */
    Segmentation(double[] values, double level, double leastCorrelation) {
        this.leastCorrelation = Math.min(leastCorrelation, MOST_CORRELATION);
        this.values = values;
        this.level = level;
        fits = new SegmentFits(values);
        double noise = Outliers.noise(values);
        variance = noise * noise;
        fits.staircase(stepPenalty()).forEach(step -> ramps.add(fits.ramp(0, values.length - 1, step, step + 1)));
        refit();
        do {
            joinSlopes();
        } while (dropWeakest());
    }

    List<Ramp> ramps() {
        return List.copyOf(ramps);
    }

    boolean isSignificant(Ramp ramp) {
        int places = values.length - 2 * SegmentFits.LEAST_LEVEL + 1;
        return StudentT.tail(strength(ramp), independentDegrees()) * TESTS_AT_EACH_PLACE * places <= level;
    }

    /** The interval of a slope takes in every other pair of ends that the data allow. */
    Estimate size(Ramp ramp) {
        double quantile = StudentT.quantile((1 + Estimate.CONFIDENCE) / 2, degreesOfFreedom());
        double room = quantile * quantile * variance * inflation;
        double low = ramp.size() - Math.sqrt(room * ramp.sizeVariance());
        double high = 2 * ramp.size() - low;
        int index = ramps.indexOf(ramp);
        if (index >= 0 && !ramp.isStep()) {
            for (int from = first(index); from < last(index); from++) {
                for (int to = from + 1; to <= last(index); to++) {
                    Ramp other = fits.ramp(first(index), last(index), from, to);
                    double left = room - Math.max(0, other.misfit() - ramp.misfit());
                    if (left > 0) {
                        low = Math.min(low, other.size() - Math.sqrt(left * other.sizeVariance()));
                        high = Math.max(high, other.size() + Math.sqrt(left * other.sizeVariance()));
                    }
                }
            }
        }
        return new Estimate(ramp.size(), low, high);
    }

    /** The last index that is surely before a step, and the first that is surely after. Any other ramp keeps its ends. */
    int[] range(Ramp ramp) {
        int[] range = {ramp.from(), ramp.to()};
        int index = ramps.indexOf(ramp);
        if (index >= 0 && ramp.isStep()) {
            for (int from = first(index); from < last(index); from++) {
                if (fits.ramp(first(index), last(index), from, from + 1).misfit() - ramp.misfit()
                        <= PLACE_BOUND * variance * inflation) {
                    range[0] = Math.min(range[0], from);
                    range[1] = Math.max(range[1], from + 1);
                }
            }
        }
        return range;
    }

    private void joinSlopes() {
        for (int i = 0; i < ramps.size(); i++) {
            ramps.set(i, fits.best(first(i), last(i), ramps.get(i), SLOPE_PENALTY * variance));
            while (i > 0 && joinWithNext(i - 1)) {
                i--;
            }
        }
        refit();
    }

    private boolean joinWithNext(int index) {
        Ramp one = fitted(index);
        Ramp next = fitted(index + 1);
        if (one.size() * next.size() <= 0) {
            return false;
        }
        int first = first(index);
        int last = last(index + 1);
        Ramp joined = fits.best(first, last, one.through(next), SLOPE_PENALTY * variance);
        double apart = misfit(one, first, one.to()) + misfit(next, one.to() + 1, last);
        if (joined.misfit() > apart + stepPenalty()) {
            return false;
        }
        ramps.set(index, joined);
        ramps.remove(index + 1);
        return true;
    }

    private boolean dropWeakest() {
        int weakest = IntStream.range(0, ramps.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> strength(ramps.get(i))))
                .orElse(-1);
        if (weakest < 0 || isSignificant(ramps.get(weakest))) {
            return false;
        }
        ramps.remove(weakest);
        refit();
        return true;
    }

    private void refit() {
        double misfit = 0;
        double shared = 0;
        double previous = 0;
        int next = 0;
        for (int i = 0; i < ramps.size(); i++) {
            Ramp ramp = fitted(i);
            ramps.set(i, ramp);
            for (int end = i == ramps.size() - 1 ? values.length - 1 : ramp.to(); next <= end; next++) {
                double residual = values[next] - ramp.at(next);
                misfit += residual * residual;
                shared += residual * previous;
                previous = residual;
            }
        }
        variance = Math.max(misfit / degreesOfFreedom(), Outliers.LEAST_NOISE * Outliers.LEAST_NOISE);
        double correlation = Math.clamp(shared / (variance * degreesOfFreedom()), leastCorrelation, MOST_CORRELATION);
        inflation = (1 + correlation) / (1 - correlation);
    }

    private Ramp fitted(int index) {
        return fits.ramp(
                first(index),
                last(index),
                ramps.get(index).from(),
                ramps.get(index).to());
    }

    private double misfit(Ramp ramp, int first, int last) {
        double sum = 0;
        for (int i = first; i <= last; i++) {
            double residual = values[i] - ramp.at(i);
            sum += residual * residual;
        }
        return sum;
    }

    /** A ramp is fitted to the stretch between its neighbours. */
    private int first(int index) {
        return index == 0 ? 0 : ramps.get(index - 1).to();
    }

    private int last(int index) {
        return index == ramps.size() - 1
                ? values.length - 1
                : ramps.get(index + 1).from();
    }

    /** The t statistic, less what the one most helpful run adds to the size. */
    private double strength(Ramp ramp) {
        int index = ramps.indexOf(ramp);
        double help = index < 0 ? 0 : mostHelp(ramp, first(index), last(index));
        return (Math.abs(ramp.size()) - help) / Math.sqrt(variance * inflation * ramp.sizeVariance());
    }

    private double mostHelp(Ramp ramp, int first, int last) {
        double meanProgress = IntStream.rangeClosed(first, last)
                .mapToDouble(ramp::progress)
                .average()
                .orElseThrow();
        double most = 0;
        for (int i = first; i <= last; i++) {
            double lever = ramp.progress(i) - meanProgress;
            double leverage = 1.0 / (last - first + 1) + lever * lever * ramp.sizeVariance();
            // A run that makes a level all by itself has no residual to show for it.
            double help = leverage > 1 - 1e-9
                    ? Math.abs(ramp.size())
                    : Math.signum(ramp.size())
                            * lever
                            * ramp.sizeVariance()
                            * (values[i] - ramp.at(i))
                            / (1 - leverage);
            most = Math.max(most, help);
        }
        return most;
    }

    private double stepPenalty() {
        return 2 * Math.log(values.length) * variance;
    }

    /** Runs that share their noise show less of its size than as many independent ones (Bartlett, 1946). */
    private double independentDegrees() {
        double squared = leastCorrelation * leastCorrelation;
        return Math.max(1, degreesOfFreedom() * (1 - squared) / (1 + squared));
    }

    /** The first ramp costs its size; each further one its place as well, which the test's correction does not cover. */
    private double degreesOfFreedom() {
        return Math.max(1, values.length - 2 * ramps.size());
    }
}
