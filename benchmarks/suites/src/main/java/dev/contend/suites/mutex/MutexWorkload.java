package dev.contend.suites.mutex;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Workers that share one lock. Every pass ends by verifying that the lock kept them apart. */
final class MutexWorkload {
    private final ThreadKind kind;
    private final GuardedCounters counters;
    private final List<MutexWorker> clients;

    MutexWorkload(LockAdapter adapter, ThreadKind kind, int workers, int hold, int think, int writePercent, long seed) {
        this.kind = kind;
        counters = new GuardedCounters(hold);
        clients = IntStream.range(0, workers)
                .mapToObj(worker -> new MutexWorker(adapter, counters, think, writePercent, (seed << 32) + worker))
                .toList();
    }

    /**
     * Throughput, fairness and processor time from two thirds of the turn; latencies from its end. Two clock
     * readings cost more than a short section, so one loop cannot give both, and sampling would miss the longest wait.
     */
    SelfTimed.Report closedLoop(long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        WindowResult untimed = WorkerGroup.runWithLatencyPhase(kind, workers(MutexWorker::closedLoop), nanos);
        verify();
        clients.forEach(client -> latencies.accept(client.latencies));
        return untimed.withFairness(untimed.report());
    }

    /**
     * The score is the median wait: a stall of a millisecond delays hundreds of requests by ten thousand times their
     * usual wait, so a few would decide the mean. Processor time and fairness would only reflect the pacing.
     */
    SelfTimed.Report fixedRate(long nanos, int requestsPerSecond, Consumer<Histogram> latencies)
            throws InterruptedException {
        double meanGap = 1e9 * clients.size() / requestsPerSecond;
        boolean hasOwnCore = clients.size() <= Runtime.getRuntime().availableProcessors();
        WindowResult measured =
                WorkerGroup.run(kind, workers((client, window) -> client.paced(window, meanGap, hasOwnCore)), nanos);
        verify();
        Histogram all = Turn.newHistogram();
        clients.forEach(client -> all.add(client.latencies));
        long requests = all.getTotalCount();
        long waited = clients.stream().mapToLong(MutexWorker::takeWaitedNanos).sum();
        clients.forEach(client -> latencies.accept(client.latencies));
        // A coarse clock can read no time at all.
        double median = (double) Math.max(1, all.getValueAtPercentile(50));
        var report = new SelfTimed.Report(requests, median * (double) requests, measured.allOperations())
                .with(MetricDescriptor.LATENCY_MEAN, (double) waited / (double) Math.max(1, requests), "ns");
        return measured.allOperations() * 10 < requests * 9
                ? report.warn(
                        "did not keep up with the rate, so its waits grow with the turn and are only lower bounds")
                : report;
    }

    private List<Consumer<MeasurementWindow>> workers(BiConsumer<MutexWorker, MeasurementWindow> drive) {
        return clients.stream()
                .<Consumer<MeasurementWindow>>map(client -> window -> drive.accept(client, window))
                .toList();
    }

    private void verify() {
        counters.verify(clients.stream().mapToLong(MutexWorker::writes).sum());
    }
}
