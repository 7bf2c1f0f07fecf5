package dev.contend.agent;

import dev.contend.agent.Message.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Makes JMH run each iteration in a turn that the harness grants, and reports the scores.
 *
 * <p>It hooks in as JMH's output, which is called outside every profiler, so none of them counts the wait.
 */
final class TurnTaker extends SilentOutput {
    private final Link link;
    private final BlockingQueue<Message> turns;
    private boolean started;
    private long threadsStarted;
    private double measuredInvocations;
    private double measuredOperations;

    TurnTaker(Link link, BlockingQueue<Message> turns) {
        this.link = link;
        this.turns = turns;
    }

    @Override
    public void iteration(BenchmarkParams benchmark, IterationParams params, int number) {
        if (!started) {
            started = true;
            handOver(new Message(Kind.READY).with("pid", ProcessHandle.current().pid()));
        }
    }

    @Override
    public void iterationResult(BenchmarkParams benchmark, IterationParams params, int number, IterationResult data) {
        SelfTimed.Report own = SelfTimed.take();
        double invocations = (double) data.getMetadata().getAllOps();
        double operations = own == null ? invocations : (double) own.allOperations;
        var report = new Message(Kind.ITERATION).with("unit", data.getScoreUnit());
        if (own == null) {
            report.with("score", data.getPrimaryResult().getScore())
                    .with("operations", data.getMetadata().getMeasuredOps());
        } else {
            double time = own.nanos / benchmark.getTimeUnit().toNanos(1);
            double timed = (double) own.operations;
            report.with("score", benchmark.getMode() == Mode.Throughput ? timed / time : time / timed)
                    .with("operations", own.operations)
                    .with("time", time)
                    .withAll("warnings", own.warnings);
            own.readings.forEach(report::withPart);
        }
        addSecondaries(report, data.getSecondaryResults(), own == null ? 1 : invocations / operations);

        long threadsSoFar = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
        report.with("cold", own != null && own.cold);
        report.with("startedThreads", threadsSoFar > threadsStarted);
        threadsStarted = threadsSoFar;

        boolean warmingUp = params.getType() == IterationType.WARMUP;
        if (!warmingUp) {
            measuredInvocations += invocations;
            measuredOperations += operations;
        }
        Message next = handOver(report);
        if (warmingUp && next.flag("measure")) {
            endAfter(number, params);
        } else if (!warmingUp && next.flag("last")) {
            endAfter(number + 1, params);
        }
    }

    /** The secondary metrics as JMH sums them up over the fork: it knows which to add, average or merge. */
    Message totals(RunResult run) {
        var totals = new Message(Kind.FINISHED).withAll("latencies", SelfTimed.latencies());
        SelfTimed.totals().forEach(totals::withPart);
        var secondaries = run.getSecondaryResults();
        addSecondaries(totals, secondaries, measuredInvocations / measuredOperations);
        for (Result<?> result : secondaries.values()) {
            if (Double.isNaN(result.getScore())) {
                // Profilers such as "stack" answer in text, which belongs in the fork's log.
                System.out.println(result.extendedInfo());
            }
        }
        return totals;
    }

    private static void addSecondaries(Message report, Map<String, ?> secondaries, double invocationsPerOperation) {
        secondaries.forEach((name, value) -> {
            Result<?> result = (Result<?>) value;
            String unit = result.getScoreUnit();
            double score = unit.endsWith("/op") ? result.getScore() * invocationsPerOperation : result.getScore();
            if (Double.isFinite(score)) {
                report.withPart(SelfTimed.reading(name, score, unit));
            }
        });
    }

    /** Ends this turn with a report, and waits for the next. */
    private Message handOver(Message report) {
        try {
            link.send(report);
            return turns.take();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for a turn", e);
        }
    }

    /**
     * Cuts the warm-up or the measurement short. JMH has no call for that, but it reads the count anew before each iteration. Leaving the
     * loop by an exception would skip the benchmark's teardown.
     */
    private static void endAfter(int number, IterationParams phase) {
        for (Class<?> type = phase.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals("count")) {
                    try {
                        field.setAccessible(true);
                        field.setInt(phase, number);
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException("cannot end JMH's warm-up early; use --pairing forks", e);
                    }
                }
            }
        }
        if (phase.getCount() != number) {
            throw new IllegalStateException("this JMH cannot end its warm-up early; use --pairing forks");
        }
    }
}
