package dev.contend.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.sync.Event;
import dev.contend.testing.Threads;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SharedWorkersTest {
    private final Workers workers = new SharedWorkers(2);

    @Test
    void everyRunGetsAThreadOfTheCommonPoolAndAFailureLeavesItUsable() throws Exception {
        for (int round = 0; round < 2000; round++) {
            var both = new CountDownLatch(2);
            Set<Thread> helpers = ConcurrentHashMap.newKeySet();
            assertThatThrownBy(() -> workers.run(2, (_, worker) -> {
                        if (worker > 0) {
                            helpers.add(Thread.currentThread());
                        }
                        both.countDown();
                        both.await();
                        if (worker == 0) {
                            throw new ArithmeticException();
                        }
                        Event.oneShot().await();
                    }))
                    .isInstanceOf(ArithmeticException.class)
                    .hasNoSuppressedExceptions();
            assertThat(helpers).singleElement().isInstanceOf(ForkJoinWorkerThread.class);
        }
    }

    @Test
    void anInterruptThatOneRunLeavesDoesNotReachTheNext() throws Exception {
        // Each holds its partition until the other has one, or the helper could take both and meet its own interrupt.
        var begun = new CountDownLatch(2);
        var invited = new CountDownLatch(1);
        var first = Threads.PLATFORM.run(() -> workers.run(2, (_, worker) -> {
            begun.countDown();
            begun.await();
            if (worker > 0) {
                invited.await();
                Thread.currentThread().interrupt();
            }
        }));
        begun.await();
        var both = new CountDownLatch(2);
        workers.run(2, (_, _) -> {
            invited.countDown();
            both.countDown();
            both.await();
        });
        assertThat(first.join()).isTrue();
    }

    @Test
    void theCallerDoesItAllWhileThePoolIsBusy() throws Exception {
        int threads = ForkJoinPool.getCommonPoolParallelism();
        var busy = new CountDownLatch(threads);
        var over = new CountDownLatch(1);
        try {
            for (int i = 0; i < threads; i++) {
                var _ = ForkJoinPool.commonPool().submit(() -> {
                    busy.countDown();
                    over.await();
                    return over;
                });
            }
            busy.await();
            assertThat(MapReduce.range(0, 100)
                            .on(workers)
                            .map(_ -> Thread.currentThread())
                            .toList())
                    .hasSize(100)
                    .containsOnly(Thread.currentThread());
        } finally {
            over.countDown();
        }
    }

    @Test
    void runsNestAndComeFromThePoolItself() throws Exception {
        MapReduce<Long> nested =
                MapReduce.range(0, 50).map(n -> MapReduce.range(0, n).reduceToLong(_ -> 1, 0, Long::sum));
        var other = ForkJoinPool.commonPool().submit(() -> nested.reduce(0L, Long::sum));
        assertThat(nested.reduce(0L, Long::sum)).isEqualTo(49 * 50 / 2);
        assertThat(other.get()).isEqualTo(49 * 50 / 2);
    }
}
