package dev.contend.fiber;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.channel.Channel;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import dev.contend.sync.Mutex;
import dev.contend.sync.Semaphore;
import dev.contend.testing.Schedulers;
import dev.contend.testing.Threads;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Fibers wait in every way, at primitives that threads use too, and between two waits each must be alone. */
class OneAtATimeTest {
    private static final int MEMBERS = 6;

    private final AtomicInteger inside = new AtomicInteger();
    private final AtomicInteger overlaps = new AtomicInteger();
    private final Channel<Integer> shared = Channel.buffered(2);
    private final Semaphore permits = Semaphore.of(2);
    private final Lock lock = Mutex.create();
    private int plainCount;

    @Property(tries = 20, seed = "6")
    void noTwoFibersOfAGroupRunAtOnce(@ForAll Schedulers scheduler, @ForAll long seed) throws Exception {
        plainCount = 0;
        run(Execution.fibers(scheduler.get()), seed, 150);
        assertThat(overlaps).hasValue(0);
        assertThat(plainCount).isEqualTo(MEMBERS * 150);
    }

    @Test
    @Timeout(60)
    void catchesThreads() throws Exception {
        for (long seed = 0; overlaps.get() == 0 && seed < 1_000; seed++) {
            run(Execution.PLATFORM_THREADS, seed, 150);
        }
        assertThat(overlaps).hasPositiveValue();
    }

    private void run(Execution execution, long seed, int steps) throws Exception {
        Fork outsider = Fork.start(Execution.VIRTUAL_THREADS, _ -> {
            SplittableRandom random = new SplittableRandom(seed);
            while (true) {
                waitSomehow(random);
            }
        });
        try {
            Threads.PLATFORM
                    .run(() -> Par.replicate(execution, MEMBERS, pid -> {
                        SplittableRandom random = new SplittableRandom(seed + pid);
                        for (int step = 0; step < steps; step++) {
                            beAlone();
                            waitSomehow(random);
                        }
                    }))
                    .join();
        } finally {
            outsider.cancel();
            outsider.join();
        }
    }

    /** Operations that do not wait must not lose the turn either, even when they meet a thread at a guard. */
    private void beAlone() {
        inside.incrementAndGet();
        int seen = plainCount;
        for (int i = 0; i < 10; i++) {
            shared.trySend(i);
            shared.tryReceive();
        }
        plainCount = seen + 1;
        if (inside.getAndDecrement() != 1) {
            overlaps.incrementAndGet();
        }
    }

    private void waitSomehow(SplittableRandom random) throws Exception {
        Duration brief = Duration.ofNanos(random.nextInt(20_000));
        switch (random.nextInt(6)) {
            case 0 -> shared.trySend(1, brief);
            case 1 -> shared.tryReceive(brief);
            case 2 -> FiberContractTest.holding(lock, dev.contend.process.Self::yield);
            case 3 -> {
                permits.acquire();
                try {
                    Fiber.sleep(brief);
                } finally {
                    permits.release();
                }
            }
            case 4 -> Par.run(_ -> {});
            default -> dev.contend.process.Self.yield();
        }
    }
}
