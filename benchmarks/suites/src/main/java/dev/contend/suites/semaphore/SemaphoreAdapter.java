package dev.contend.suites.semaphore;

import dev.contend.suites.worker.TimedAcquisition;
import dev.contend.sync.Semaphore;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What the workloads need of a semaphore. Only a timed wait is ever interrupted, so in {@link #acquire} that is a failure. */
interface SemaphoreAdapter extends TimedAcquisition.Resource {
    void acquireInterruptibly(int permits) throws InterruptedException;

    boolean tryAcquire(int permits);

    void release(int permits);

    @Override
    default void release() {
        release(1);
    }

    default void acquire(int permits) {
        try {
            acquireInterruptibly(permits);
        } catch (InterruptedException e) {
            throw new IllegalStateException("a worker was interrupted", e);
        }
    }

    /** Fails unless exactly so many can be taken, which also catches a semaphore that refuses nobody. */
    default void verifyFree(int expected) {
        if (!tryAcquire(expected)) {
            throw new AssertionError("permits were lost: fewer than " + expected + " are left");
        }
        if (tryAcquire(1)) {
            throw new AssertionError("permits were made up: more than " + expected + " are left");
        }
        release(expected);
    }

    record Ours(Semaphore semaphore) implements SemaphoreAdapter {
        @Override
        public boolean tryAcquireWithin(long nanos) throws InterruptedException {
            return semaphore.tryAcquire(Duration.ofNanos(nanos));
        }

        @Override
        public void acquireInterruptibly(int permits) throws InterruptedException {
            semaphore.acquire(permits);
        }

        @Override
        public boolean tryAcquire(int permits) {
            return semaphore.tryAcquire(permits);
        }

        @Override
        public void release(int permits) {
            semaphore.release(permits);
        }
    }

    /** One permit goes through the methods without a count, as in most programs: a subclass may override only those. */
    record Jdk(java.util.concurrent.Semaphore semaphore) implements SemaphoreAdapter {
        @Override
        public void acquireInterruptibly(int permits) throws InterruptedException {
            if (permits == 1) {
                semaphore.acquire();
            } else {
                semaphore.acquire(permits);
            }
        }

        @Override
        public boolean tryAcquire(int permits) {
            return permits == 1 ? semaphore.tryAcquire() : semaphore.tryAcquire(permits);
        }

        @Override
        public boolean tryAcquireWithin(long nanos) throws InterruptedException {
            return semaphore.tryAcquire(nanos, TimeUnit.NANOSECONDS);
        }

        @Override
        public void release(int permits) {
            if (permits == 1) {
                semaphore.release();
            } else {
                semaphore.release(permits);
            }
        }
    }
}
