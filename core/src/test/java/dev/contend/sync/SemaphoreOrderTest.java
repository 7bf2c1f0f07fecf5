package dev.contend.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.testing.Schedulers;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may overtake whom. Overtakes are counted in sections of a least length, so a slow machine only lowers the count. */
class SemaphoreOrderTest {
    @ParameterizedTest
    @EnumSource
    void nothingOvertakesAtAFairSemaphore(Threads threads) throws Exception {
        Semaphore semaphore = Semaphore.fair(1);
        Task<Boolean> large = threads.run(() -> semaphore.acquire(2)).blocked();
        assertThat(semaphore.tryAcquire()).isFalse();
        assertThat(semaphore.tryAcquire(Duration.ofMillis(1))).isFalse();
        semaphore.release();
        assertThat(semaphore.tryAcquire()).isFalse();
        large.join();
        assertThat(overtakes(Semaphore.fair(1), threads, 3)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aWaiterThatHasBeenFirstForAMillisecondIsNext(Threads threads) throws Exception {
        Semaphore semaphore = Semaphore.of(0);
        Task<Boolean> waiter = threads.run(semaphore::acquire).blocked();
        Thread.sleep(2);
        semaphore.release();
        assertThat(semaphore.tryAcquire()).isFalse();
        waiter.join();
    }

    @ParameterizedTest
    @EnumSource
    void permitsAreKeptForALargeRequestAfterAMillisecondThoughNobodyReleases(Threads threads) throws Exception {
        Semaphore semaphore = Semaphore.of(4);
        Task<Boolean> large = threads.run(() -> semaphore.acquire(5)).blocked();
        Thread.sleep(2);
        assertThat(semaphore.tryAcquire()).isFalse();
        semaphore.release(2);
        assertThat(semaphore.tryAcquire()).as("What the waiter leaves").isTrue();
        large.join();
    }

    @Test
    void untilThenASmallRequestOvertakesALargeOne() throws Exception {
        Semaphore semaphore = new BargingSemaphore(4, 0, Integer.MAX_VALUE);
        Task<Boolean> large = Threads.VIRTUAL.run(() -> semaphore.acquire(5)).blocked();
        assertThat(semaphore.tryAcquire()).isTrue();
        semaphore.release(2);
        large.join();
    }

    @ParameterizedTest
    @EnumSource
    void aGreedyHolderLetsEachWaiterInWithinTheBound(Threads threads) throws Exception {
        assertThat(overtakes(Semaphore.of(1), threads, 3)).isLessThanOrEqualTo(3 * OvertakingTest.MOST_OVERTAKES + 2);
    }

    @ParameterizedTest
    @EnumSource
    void aReleaseReadiesAFiberHoweverOftenItWasOvertaken(Schedulers scheduler) throws Exception {
        for (int round = 0; round < 200; round++) {
            Semaphore semaphore = new BargingSemaphore(0, BargingPolicy.SPIN_NANOS, Integer.MAX_VALUE);
            FiberGroup.run(scheduler.get(), () -> {
                Fiber.start(semaphore::acquire);
                Fiber.yield();
                for (int overtakes : new int[] {1, 2 * BargingPolicy.MISSES_WHEN_SATURATED}) {
                    for (int i = 0; i < overtakes; i++) {
                        semaphore.release();
                        semaphore.acquire();
                    }
                    Fiber.yield();
                }
                semaphore.release();
                Fiber.yield();
                assertThat(semaphore.availablePermits()).isZero();
            });
        }
    }

    /** How often a holder that takes the one permit again at once gets in before the last waiter; it gives up at 100. */
    static int overtakes(Semaphore semaphore, Threads threads, int waiters) throws Exception {
        AtomicInteger served = new AtomicInteger();
        semaphore.acquire();
        for (int i = 0; i < waiters; i++) {
            threads.run(() -> {
                        semaphore.acquire();
                        served.incrementAndGet();
                        semaphore.release();
                    })
                    .blocked();
        }
        int overtakes = -1;
        while (served.get() < waiters && ++overtakes < 100) {
            Locking.work(OvertakingTest.SECTION_NANOS);
            semaphore.release();
            semaphore.acquire();
        }
        semaphore.release();
        return overtakes;
    }
}
