package dev.contend.agent;

import dev.contend.agent.ForkMessage.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a benchmark that runs workers of its own reports what they did. To JMH its whole iteration is one invocation,
 * so the report takes the place of JMH's score.
 */
public final class SelfTimed {
    private static volatile @Nullable Report report;

    private static final List<String> latencies = new CopyOnWriteArrayList<>();
    private static final List<ForkMessage> totals = new CopyOnWriteArrayList<>();

    private static final Queue<String> workerTimes = new ConcurrentLinkedQueue<>();

    private SelfTimed() {}

    /** One iteration's work. */
    public static final class Report {
        private final long operations;
        private final double nanos;
        final long allOperations;
        private final List<ForkMessage> readings = new ArrayList<>();
        private final List<String> warnings = new ArrayList<>();
        boolean cold;

        /**
         * Describes the iteration.
         *
         * @param operations those that were timed
         * @param nanos the time that they took
         * @param allOperations untimed ones included: a profiler's figure for each operation is spread over these
         */
        public Report(long operations, double nanos, long allOperations) {
            this.operations = operations;
            this.nanos = nanos;
            this.allOperations = allOperations;
        }

        /** Gives a reason to distrust the score. It is passed on if most of a fork's iterations give it. */
        public Report warn(String warning) {
            warnings.add(warning);
            return this;
        }

        /** Says that the warm-up should go on, even if the scores look level. */
        public Report stillCold() {
            cold = true;
            return this;
        }

        /** Adds a secondary metric. A unit that ends in {@code /op} makes the fork's mean a weighted one. */
        public Report with(String metric, double value, String unit) {
            readings.add(reading(metric, value, unit));
            return this;
        }

        void addTo(ForkMessage iteration, boolean throughput, TimeUnit unit) {
            double time = nanos / (double) unit.toNanos(1);
            iteration
                    .with("score", throughput ? (double) operations / time : time / (double) operations)
                    .with("operations", operations)
                    .with("time", time)
                    .withAll("warnings", warnings);
            for (ForkMessage reading : readings) {
                iteration.withPart(reading);
            }
        }
    }

    /** Call once in each iteration. */
    public static void submit(Report iteration) {
        report = iteration;
    }

    /** Gives the latencies of a measured iteration, in nanoseconds, as a compressed HdrHistogram in Base64. Call it for each in order, or never. */
    public static void submitLatencies(String histogram) {
        latencies.add(histogram);
    }

    /** Gives a secondary metric that only the measured iterations as a whole have, such as a percentile. */
    public static void submitTotal(String metric, double value, String unit) {
        totals.add(reading(metric, value, unit));
    }

    /**
     * Tells the harness for how long a thread waited for a core while it worked, and not while it was being started.
     *
     * @param thread the kernel's id
     * @param before the text of its {@code schedstat}
     * @param after the same, for a thread that ends within the iteration; else empty, and the harness reads it
     */
    public static void submitWorkerTimes(String thread, String before, String after) {
        workerTimes.add(thread + "/" + before + "/" + after);
    }

    static List<String> takeWorkerTimes() {
        var taken = new ArrayList<String>();
        for (String times = workerTimes.poll(); times != null; times = workerTimes.poll()) {
            taken.add(times);
        }
        return taken;
    }

    static List<ForkMessage> totals() {
        return totals;
    }

    static @Nullable Report take() {
        Report taken = report;
        report = null;
        return taken;
    }

    static List<String> latencies() {
        return latencies;
    }

    static ForkMessage reading(String metric, double value, String unit) {
        return new ForkMessage(Kind.READING)
                .with("name", metric)
                .with("score", value)
                .with("unit", unit);
    }
}
