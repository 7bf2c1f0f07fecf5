package dev.contend.sync;

import static dev.contend.sync.Locking.holding;

import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;

/** Runs in a JVM whose virtual threads share one carrier, and prints what {@link OneCarrierTest} checks. */
final class OneCarrier {
    private int entries;

    private OneCarrier() {}

    static void main() throws Exception {
        for (Variant variant : Variant.values()) {
            int count = variant.has(Variant.Capability.PARKS) ? 100_000 : 100;
            IO.println(variant + "=" + new OneCarrier().crowd(variant.create(), count));
        }
        IO.println("overtakes=" + overtakes(Mutex.create()));
        // The worst of several, since a slow start, as in the first, hides the burst.
        int afterABurst = 0;
        for (int i = 0; i < 4; i++) {
            afterABurst = Math.max(
                    afterABurst,
                    Threads.VIRTUAL.call(OneCarrier::overtakesAfterABurst).join());
        }
        IO.println("overtakesAfterABurst=" + afterABurst);
        IO.println("overtakesWithoutBound=" + overtakes(new BargingMutex(0, Integer.MAX_VALUE)));
    }

    /** The lock is held until all have arrived, so all must wait, on the one carrier that each needs. */
    private int crowd(Lock lock, int count) throws Exception {
        CountDownLatch arrived = new CountDownLatch(count);
        List<Task<Boolean>> tasks = new ArrayList<>();
        holding(lock, () -> {
            for (int i = 0; i < count; i++) {
                tasks.add(Threads.VIRTUAL.run(() -> {
                    arrived.countDown();
                    holding(lock, () -> entries++);
                }));
                if (i == 1) {
                    // The rest arrive when the first two already yield to each other, and must still get to run.
                    Thread.sleep(10);
                }
            }
            arrived.await();
        });
        for (Task<Boolean> task : tasks) {
            task.join();
        }
        return entries;
    }

    /** The greedy owner keeps the carrier, so the waiter cannot run to ask for its turn. */
    private static int overtakes(Lock lock) throws Exception {
        return Threads.VIRTUAL
                .call(() -> OvertakingTest.overtakes(lock, Threads.VIRTUAL, 1))
                .join();
    }

    /** A few empty sections come before long ones. Times are scaled up, so that the waiter is not due from the start. */
    @SuppressWarnings("LockNotBeforeTry") // The lock is this method's own.
    private static int overtakesAfterABurst() {
        long sectionNanos = 40 * OvertakingTest.SECTION_NANOS;
        Lock lock = new BargingMutex(0, (int) (OvertakingTest.MOST_OVERTAKES * sectionNanos));
        AtomicBoolean served = new AtomicBoolean();
        lock.lock();
        Thread waiter = Thread.startVirtualThread(() -> {
            lock.lock();
            served.set(true);
            lock.unlock();
        });
        while (LockSupport.getBlocker(waiter) == null) {
            LockSupport.parkNanos(10_000);
        }
        for (int i = 0; i < 2; i++) {
            lock.unlock();
            lock.lock();
        }
        int longSections = 0;
        for (; !served.get() && longSections < 100; longSections++) {
            Locking.work(sectionNanos);
            lock.unlock();
            lock.lock();
        }
        lock.unlock();
        return longSections;
    }
}
