package dev.contend.harness.analysis.profile;

import dev.contend.harness.analysis.profile.Explanation.Cause;
import dev.contend.harness.analysis.profile.StackSamples.Frame;
import dev.contend.harness.analysis.stats.Holm;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.StudentT;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Tests the differences between pairs of profiled forks, by a moderated paired t-test for each method. */
public final class ProfileDiff {
    /** For naming any method wrongly, at one look. It is looked at after each of a few pairs. */
    private static final double LEVEL = 0.02;

    /** Of the time, for a method to be tested at all. */
    private static final double LEAST_SHARE = 0.01;

    /** Of the whole regression, for a change to be named. */
    private static final double LEAST_PART = 0.1;

    /** What two forks are assumed to differ by until pairs show it: in speed, and in where the compiler puts the time. */
    private static final double SPEED_NOISE = 0.03;

    private static final double ATTRIBUTION_NOISE = 0.1;
    private static final int IMAGINED_PAIRS = 2;

    private final double baseNanos;
    private final Predicate<Frame> changed;
    private final List<Pair> pairs = new ArrayList<>();

    /**
     * One profiled fork.
     *
     * @param nanos for each operation, as are the bytes
     * @param harnessBytes the most of {@code bytes} that may be the harness's own
     */
    public record Fork(StackSamples samples, double nanos, double bytes, double harnessBytes) {}

    private record Side(Fork fork, Map<String, Double> shares, double nanos) {}

    private record Pair(Side base, Side candidate) {}

    private record Test(Cause cause, double chance) {}

    /** @param baseNanos the base's time for an operation in the verdict, where no profiler slowed it */
    public ProfileDiff(double baseNanos, Predicate<Frame> changed) {
        this.baseNanos = baseNanos;
        this.changed = changed;
    }

    /** Of a pair's own times only the ratio counts, since the machine's speed drifts between pairs. */
    public void add(Fork base, Fork candidate) {
        pairs.add(new Pair(
                new Side(base, base.samples.sharesByMethod(changed), baseNanos),
                new Side(
                        candidate,
                        candidate.samples.sharesByMethod(changed),
                        baseNanos * candidate.nanos / base.nanos)));
    }

    public int pairs() {
        return pairs.size();
    }

    /** Takes the nanoseconds that the verdict found an operation to take longer. */
    public Explanation explain(double regression) {
        double least = LEAST_PART * Math.abs(regression);
        List<Test> tests = pairs.stream()
                .flatMap(pair -> Stream.of(pair.base, pair.candidate))
                .flatMap(side -> side.shares.entrySet().stream())
                .filter(share -> share.getValue() >= LEAST_SHARE)
                .map(Map.Entry::getKey)
                .distinct()
                .map(method -> testTime(method, side -> side.shares.getOrDefault(method, 0.0)))
                .toList();
        List<Cause> causes = Holm.significant(
                        tests.stream().mapToDouble(Test::chance).toArray(), LEVEL)
                .stream()
                .mapToObj(index -> tests.get(index).cause)
                .filter(cause -> Math.abs(cause.change().value()) >= least)
                .sorted(Comparator.comparingDouble(cause -> -cause.change().value()))
                .toList();
        boolean anySlower = !causes.isEmpty() && causes.getFirst().change().value() > 0;
        Test blocking = testTime("blocked", side -> (double) side.fork.samples.blocked() / side.fork.samples.elapsed());
        Test allocation = test("allocated", side -> side.fork.bytes, side -> square(SPEED_NOISE * side.fork.bytes));
        double harnessBytes = mean(pair -> Math.max(pair.base.fork.harnessBytes, pair.candidate.fork.harnessBytes));
        return new Explanation(
                anySlower ? causes : List.of(),
                beyond(blocking, least),
                beyond(allocation, Math.max(1, harnessBytes)),
                flameGraph(),
                anySlower ? "" : "no method is slower beyond the noise of " + pairs.size() + " profiled pairs");
    }

    private static @Nullable Cause beyond(Test test, double least) {
        return test.chance <= LEVEL && Math.abs(test.cause.change().value()) >= least ? test.cause : null;
    }

    private Test testTime(String name, ToDoubleFunction<Side> shareOf) {
        return test(name, side -> shareOf.applyAsDouble(side) * side.nanos, side -> {
            double share = shareOf.applyAsDouble(side);
            double spread = share * Math.abs(1 - share);
            int samples = side.fork.samples.elapsed();
            // A method that was never sampled could still have been, once.
            double sampling = (spread + 1.0 / samples) / samples;
            return square(side.nanos)
                    * (sampling + (square(SPEED_NOISE * share) + square(ATTRIBUTION_NOISE * spread)) / 2);
        });
    }

    private Test test(String name, ToDoubleFunction<Side> value, ToDoubleFunction<Side> assumedVariance) {
        var differences = new SummaryStatistics();
        pairs.forEach(
                pair -> differences.addValue(value.applyAsDouble(pair.candidate) - value.applyAsDouble(pair.base)));
        double assumed =
                mean(pair -> assumedVariance.applyAsDouble(pair.base) + assumedVariance.applyAsDouble(pair.candidate));
        int degrees = pairs.size() - 1 + IMAGINED_PAIRS;
        double variance = ((pairs.size() - 1) * differences.getVariance() + IMAGINED_PAIRS * assumed) / degrees;
        double error = Math.sqrt(variance / pairs.size());
        return new Test(
                new Cause(
                        name,
                        mean(pair -> value.applyAsDouble(pair.base)),
                        mean(pair -> value.applyAsDouble(pair.candidate)),
                        Estimate.around(differences.getMean(), error, degrees)),
                error == 0 ? 1 : 2 * StudentT.tail(Math.abs(differences.getMean()) / error, degrees));
    }

    private FlameNode flameGraph() {
        var stacks = new ArrayList<FlameNode.Weighted>();
        for (Pair pair : pairs) {
            double base = pair.base.nanos / pair.base.fork.samples.elapsed() / pairs.size();
            double candidate = pair.candidate.nanos / pair.candidate.fork.samples.elapsed() / pairs.size();
            pair.base
                    .fork
                    .samples
                    .counts()
                    .forEach((stack, count) -> stacks.add(new FlameNode.Weighted(stack, count * base, 0)));
            pair.candidate
                    .fork
                    .samples
                    .counts()
                    .forEach((stack, count) -> stacks.add(new FlameNode.Weighted(stack, 0, count * candidate)));
        }
        return FlameNode.of(stacks);
    }

    private double mean(ToDoubleFunction<Pair> value) {
        return pairs.stream().mapToDouble(value).average().orElseThrow();
    }

    private static double square(double value) {
        return value * value;
    }
}
