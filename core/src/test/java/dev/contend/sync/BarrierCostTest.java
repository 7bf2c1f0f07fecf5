package dev.contend.sync;

import static dev.contend.sync.BarrierVariant.Capability.CANCELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.contend.internal.WaitCounter;
import dev.contend.testing.Garbage;
import dev.contend.testing.OneCarrierJvm;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a barrier costs in signals, memory, processor time and carriers. */
class BarrierCostTest {
    private static final int PHASES = 3;
    private static final Duration IDLE_CPU = Duration.ofMillis(10);

    static Stream<Arguments> cancelling() {
        return BarrierVariant.cases(CANCELS);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1", "3, 2", "4, 2", "5, 3", "8, 3", "33, 6"})
    void signalsFollowTheFormulas(int n, int log2RoundedUp) throws Exception {
        assertThat(signalsOfAPhase(BarrierVariant.DEFAULT.create(n))).isEqualTo(n);
        assertThat(signalsOfAPhase(BarrierVariant.DEFAULT.create(n, () -> {}))).isEqualTo(n + 1);
        assertThat(signalsOfAPhase(SpinBarriers.central(n))).isEqualTo(n + 1);
        assertThat(signalsOfAPhase(SpinBarriers.combiningTree(n))).isEqualTo(3 * (n - 1));
        assertThat(signalsOfAPhase(SpinBarriers.dissemination(n))).isEqualTo(n * log2RoundedUp);
    }

    private static double signalsOfAPhase(List<Barrier> handles) throws Exception {
        WaitCounter.start();
        try {
            assertThat(passes(handles)).isEqualTo(PHASES * handles.size());
        } finally {
            WaitCounter.stop();
        }
        return (double) WaitCounter.SIGNALS.total() / PHASES;
    }

    /** Takes each party through a few phases on a virtual thread, and counts the passes that did not come early. */
    private static int passes(List<Barrier> handles) throws Exception {
        AtomicInteger arrivals = new AtomicInteger();
        List<Task<Integer>> tasks = handles.stream()
                .map(handle -> Threads.VIRTUAL.call(() -> {
                    int sound = 0;
                    for (int phase = 1; phase <= PHASES; phase++) {
                        arrivals.incrementAndGet();
                        handle.await();
                        sound += arrivals.get() >= phase * handles.size() ? 1 : 0;
                    }
                    return sound;
                }))
                .toList();
        int passes = 0;
        for (Task<Integer> task : tasks) {
            passes += task.join();
        }
        return passes;
    }

    @ParameterizedTest
    @MethodSource("cancelling")
    void endedWaitsLeaveNothingEvenWithoutAReset(BarrierVariant variant, Threads threads) throws Exception {
        List<Barrier> barriers =
                Stream.generate(() -> variant.create(3).getFirst()).limit(3).toList();
        List<WeakReference<Thread>> gone = new ArrayList<>();
        gone.add(Garbage.ended(threads.call(() -> barriers.get(0).await(Duration.ofMillis(1)))));
        gone.addAll(interruptedAndTold(barriers.get(1), threads));
        gone.addAll(passed(barriers.get(2), threads));
        try {
            assertThat(Garbage.survivors(gone, Garbage.COLLECTIONS)).isZero();
        } finally {
            Reference.reachabilityFence(barriers);
        }
    }

    private static List<WeakReference<Thread>> interruptedAndTold(Barrier barrier, Threads threads) throws Exception {
        Task<Throwable> told =
                threads.call(() -> catchThrowable(barrier::await)).blocked();
        return List.of(Garbage.interrupted(threads.run(barrier::await)), Garbage.ended(told));
    }

    private static List<WeakReference<Thread>> passed(Barrier barrier, Threads threads) throws Exception {
        Task<Boolean> first = threads.run(barrier::await).blocked();
        Task<Boolean> second = threads.run(barrier::await).blocked();
        barrier.await();
        return List.of(Garbage.ended(first), Garbage.ended(second));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 1_000})
    void aLongWaiterParksAndStaysSo(int parties) throws Exception {
        Barrier barrier = Barrier.of(parties);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        Task<Boolean> waiter = Threads.PLATFORM.run(barrier::await).blocked();
        long before = clock.getThreadCpuTime(waiter.thread().threadId());
        Thread.sleep(200);
        long after = clock.getThreadCpuTime(waiter.thread().threadId());
        assertThat(waiter.thread().getState()).isEqualTo(Thread.State.WAITING);
        assertThat(Duration.ofNanos(after - before)).isLessThan(IDLE_CPU);
        barrier.leave();
    }

    /** With more processors than the small barriers have parties they spin, which must not starve the carrier. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void crowdsMakeProgressOnOneCarrier(int processors, @TempDir Path folder) throws Exception {
        Properties seen = OneCarrierJvm.run(Crowds.class, processors, folder.resolve("output"));
        for (BarrierVariant variant : BarrierVariant.values()) {
            assertThat(seen)
                    .containsEntry(variant + ".few", String.valueOf(PHASES * 3))
                    .containsEntry(variant + ".many", String.valueOf(PHASES * Crowds.size(variant)));
        }
    }

    static final class Crowds {
        private Crowds() {}

        static void main() throws Exception {
            for (BarrierVariant variant : BarrierVariant.values()) {
                IO.println(variant + ".few=" + passes(variant.create(3)));
                IO.println(variant + ".many=" + passes(variant.create(size(variant))));
            }
        }

        static int size(BarrierVariant variant) {
            return variant == BarrierVariant.DEFAULT ? 100_000 : 100;
        }
    }
}
