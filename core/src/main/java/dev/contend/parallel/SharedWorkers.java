package dev.contend.parallel;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * See {@link Workers#shared}. The JDK's common pool lends the threads, so that runs and parallel streams together keep no
 * more busy than there are cores, and an idle JVM keeps none.
 */
final class SharedWorkers extends Workers {
    static final Workers INSTANCE = new SharedWorkers(Runtime.getRuntime().availableProcessors());

    private final List<Borrowed> helpers;

    SharedWorkers(int count) {
        super(count);
        helpers = IntStream.range(1, count).mapToObj(Borrowed::new).toList();
    }

    @Override
    void leadWithHelp(ParallelJob job) throws InterruptedException {
        Helper.lead(job, helpers, spinPolicy);
    }

    private final class Borrowed extends Helper implements Runnable {
        /** Whether it is running in the pool or queued there. Then a run costs the pool nothing more. */
        private final AtomicBoolean submitted = new AtomicBoolean();

        Borrowed(int id) {
            super(id);
        }

        @Override
        void summon() {
            if (!submitted.get() && submitted.compareAndSet(false, true)) {
                try {
                    // From a thread of the pool, execute would put it ahead of the pool's other users.
                    var _ = ForkJoinPool.commonPool().externalSubmit(ForkJoinTask.adapt(this));
                } catch (RuntimeException | Error refusal) {
                    submitted.set(false);
                    throw refusal;
                }
            }
        }

        @Override
        public void run() {
            try {
                // Runs that follow each other closely must not keep the thread from the pool's other users.
                while (helpAndStayAwake(count(), () -> isInvited() || isPoolWanted()) && !isPoolWanted()) {}
            } finally {
                submitted.set(false);
            }
            if (isInvited()) {
                summon();
            }
        }

        private static boolean isPoolWanted() {
            return ForkJoinPool.commonPool().hasQueuedSubmissions();
        }
    }
}
