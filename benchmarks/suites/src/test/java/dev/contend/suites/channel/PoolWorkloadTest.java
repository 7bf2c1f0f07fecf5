package dev.contend.suites.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class PoolWorkloadTest {
    private static final Capacity CAPACITY = new Capacity(4);
    private static final Work JOB = Work.of("1us");

    private interface Load {
        void apply(PoolWorkload pool, long nanos, Consumer<Histogram> latencies) throws InterruptedException;
    }

    private static final List<Load> LOADS = List.of(
            (pool, nanos, latencies) -> pool.saturated(false, nanos, latencies),
            (pool, nanos, latencies) -> pool.atRate(50_000, 1, nanos, latencies),
            (pool, nanos, latencies) -> pool.inBursts(5, JOB, false, nanos, latencies));

    /** Takes turns until one has timed a job. Each is verified. */
    private static Histogram run(Load load, int workers, Supplier<Function<Traffic.Ends, Traffic.Workers>> wirings)
            throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        for (long nanos = Turns.NANOS; latencies.getTotalCount() == 0; nanos *= 2) {
            load.apply(new PoolWorkload(2, workers, Turns.WORK, JOB, wirings.get()), nanos, latencies::add);
        }
        return latencies;
    }

    @ParameterizedTest
    @EnumSource
    void everyJobIsDoneOnceByLoopsAndByAnExecutor(ThreadKind kind) throws InterruptedException {
        for (Load load : LOADS) {
            for (int workers : List.of(1, 3)) {
                for (ChannelContender contender : List.of(ChannelContender.CHANNEL, ChannelContender.LINKED)) {
                    assertThat(run(load, workers, () -> PoolWorkload.ofLoops(contender.network(CAPACITY, kind)))
                                    .getMaxValue())
                            .isPositive();
                    assertThat(run(
                                            load,
                                            workers,
                                            () -> ends -> new ExecutorWorkers(kind, contender.queue(CAPACITY), ends))
                                    .getMaxValue())
                            .isPositive();
                }
            }
        }
    }

    @Test
    void anExecutorWhoseQueueRepeatsJobsIsFound() {
        @SuppressWarnings("serial") // Never serialised.
        class Stuttering extends LinkedBlockingQueue<Runnable> {
            @Override
            public boolean offer(Runnable task) {
                super.offer(task);
                return super.offer(task);
            }
        }
        for (Load load : LOADS) {
            assertThatThrownBy(() -> run(
                            load, 3, () -> ends -> new ExecutorWorkers(ThreadKind.PLATFORM, new Stuttering(), ends)))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("repeated");
        }
    }

    @Test
    void aBurstEndsWithAWaitForItsLastJob() {
        Traffic.Ends ends = new Traffic(2, Work.NONE, Work.NONE).flow(1, 1);
        var pauses = new AtomicInteger();
        var sender = new BurstSender(ends.senders().getFirst(), 2, pauses::incrementAndGet);

        Element first = sender.next();
        assertThat(sender.overdue()).isNull();
        Element last = sender.next();
        assertThat(ends.receivers().getFirst().test(first)).isTrue();
        assertThat(sender.overdue()).isNotDone();
        assertThat(ends.receivers().getFirst().test(last)).isTrue();
        assertThat(sender.overdue()).isDone();
        assertThat(pauses).hasValue(0);

        sender.next();
        assertThat(pauses).hasValue(1);
    }
}
