package dev.contend.agent;

import dev.contend.agent.ForkMessage.Kind;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs one iteration for each turn that the harness grants, and reports the scores. No profiler sees the wait between. */
final class TurnLoop {
    private final HarnessSocket link;
    private final JmhTrial trial;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final List<IterationResult> measured = new ArrayList<>();
    private final List<ForkMessage> measuredReports = new ArrayList<>();
    private long threadsStarted;

    TurnLoop(HarnessSocket link, JmhTrial trial) {
        this.link = link;
        this.trial = trial;
    }

    void serve() throws IOException, ReflectiveOperationException, InterruptedException {
        link.send(
                new ForkMessage(Kind.READY).with("pid", ProcessHandle.current().pid()));
        long worker = -1;
        ForkMessage order = link.receive();
        for (; order.kind() == Kind.TURN; order = link.receive()) {
            ForkMessage report = take(order);
            if (worker < 0) {
                worker = trial.loneWorkerId();
            }
            link.send(report.with("worker", worker));
        }
        link.send(finish(order));
    }

    private ForkMessage take(ForkMessage turn) throws ReflectiveOperationException {
        boolean measuring = turn.flag("measured");
        boolean last = turn.flag("last");
        trial.timeOutAfter(turn.whole("timeoutNanos"));
        BenchmarkParams benchmark = trial.params();
        IterationParams planned = measuring ? benchmark.getMeasurement() : benchmark.getWarmup();
        // Profilers write their files when they have counted as many measured iterations as there are said to be.
        int count = measuring
                ? Math.max(measured.size() + (last ? 1 : 2), last ? 0 : planned.getCount())
                : planned.getCount();
        IterationResult data = trial.run(
                new IterationParams(
                        planned.getType(), count, TimeValue.nanoseconds(turn.whole("nanos")), planned.getBatchSize()),
                last);

        SelfTimed.Report own = SelfTimed.take();
        double invocations = (double) data.getMetadata().getAllOps();
        double operations = own == null ? invocations : (double) own.allOperations;
        var report = new ForkMessage(Kind.ITERATION).with("unit", data.getScoreUnit());
        if (own == null) {
            // JMH scores a part of a batch too, but rounds its count down.
            report.with("score", data.getPrimaryResult().getScore())
                    .with("operations", Math.max(1, data.getMetadata().getMeasuredOps()));
        } else {
            own.addTo(report, benchmark.getMode() == Mode.Throughput, benchmark.getTimeUnit());
            report.withAll("workerTimes", SelfTimed.takeWorkerTimes());
        }
        addSecondaries(report, data.getSecondaryResults(), own == null ? 1 : invocations / operations);
        if (measuring) {
            measured.add(data);
            measuredReports.add(report);
        }

        long threadsBefore = threadsStarted;
        threadsStarted = threads.getTotalStartedThreadCount();
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return report.with("allOperations", operations)
                .with(
                        "heapUsed",
                        Runtime.getRuntime().totalMemory()
                                - Runtime.getRuntime().freeMemory())
                .with("cold", own != null && own.cold)
                .with("startedThreads", threadsStarted > threadsBefore)
                .with("interrupted", trial.wasInterrupted())
                // There is no compiler under -Xint.
                .with("compilingMillis", compiler == null ? 0 : compiler.getTotalCompilationTime());
    }

    private ForkMessage finish(ForkMessage order) {
        for (Result<?> result : new BenchmarkResult(trial.params(), measured)
                .getSecondaryResults()
                .values()) {
            if (Double.isNaN(result.getScore())) {
                // Profilers such as "stack" answer in text, which belongs in the fork's log.
                System.out.println(result.extendedInfo());
            }
        }
        var finished = new ForkMessage(Kind.FINISHED).withAll("latencies", SelfTimed.latencies());
        order.parts().forEach(selection -> finished.withPart(totals(selection.texts("turns"))));
        return finished;
    }

    /** The secondary metrics as JMH sums them up over some measured turns: it knows which to add, average or merge. */
    private ForkMessage totals(List<String> turns) {
        var selected = new ArrayList<IterationResult>();
        double invocations = 0;
        double operations = 0;
        for (String turn : turns) {
            IterationResult data = measured.get(Integer.parseInt(turn));
            selected.add(data);
            invocations += (double) data.getMetadata().getAllOps();
            operations += measuredReports.get(Integer.parseInt(turn)).number("allOperations");
        }
        var totals = new ForkMessage(Kind.TOTALS);
        SelfTimed.totals().forEach(totals::withPart);
        addSecondaries(
                totals,
                new BenchmarkResult(trial.params(), selected).getSecondaryResults(),
                operations == 0 ? 1 : invocations / operations);
        return totals;
    }

    private static void addSecondaries(ForkMessage report, Map<String, ?> secondaries, double invocationsPerOperation) {
        for (Map.Entry<String, ?> secondary : secondaries.entrySet()) {
            Result<?> result = (Result<?>) secondary.getValue();
            String unit = result.getScoreUnit();
            double score = unit.endsWith("/op") ? result.getScore() * invocationsPerOperation : result.getScore();
            if (Double.isFinite(score)) {
                report.withPart(SelfTimed.reading(secondary.getKey(), score, unit));
            }
        }
    }
}
