package dev.contend.suites.mutex;

import dev.contend.suites.worker.ThreadKind;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Tries to enter a lock that is held. The counters prove exclusion only where threads really overlap, so with one
 * thread or one core a lock that does nothing would win.
 */
final class ExclusionProbe {
    /** How often to look at an intruder that may be spinning. */
    private static final int LOOKS = 20;

    private ExclusionProbe() {}

    static void verify(LockAdapter adapter) throws InterruptedException, ExecutionException {
        var knocking = new CountDownLatch(1);
        var entered = new CountDownLatch(1);
        var intrusion = new FutureTask<>(
                () -> {
                    knocking.countDown();
                    adapter.write(entered::countDown);
                },
                true);
        adapter.write(() -> {
            Thread intruder = ThreadKind.PLATFORM.start("intruder", intrusion);
            try {
                knocking.await();
                // An intruder that waits is shut out. One that runs is spinning, or has yet to get a core.
                for (int look = 0; look < LOOKS && intruder.getState() == Thread.State.RUNNABLE; look++) {
                    Thread.sleep(1);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            if (entered.getCount() == 0) {
                throw new AssertionError("exclusion was broken: a second thread entered while the lock was held");
            }
        });
        intrusion.get();
    }
}
