package dev.contend.suites.async;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.fiber.Routine;
import dev.contend.fiber.Scheduler;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.WorkerGroup;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** What runs code that is written as a plain sequence: threads or fibers. */
interface SequentialWorkers {
    WindowTimer.Ending start(List<Routine> routines) throws InterruptedException;

    void sleep(Duration time) throws InterruptedException;

    void letOthersRun();

    record Threads(ThreadKind kind) implements SequentialWorkers {
        @Override
        public WindowTimer.Ending start(List<Routine> routines) throws InterruptedException {
            return WorkerGroup.start(
                    kind, routines.stream().map(Threads::unchecked).toList());
        }

        private static Runnable unchecked(Routine routine) {
            return () -> {
                try {
                    routine.run();
                } catch (Exception e) {
                    throw new IllegalStateException("a worker failed", e);
                }
            };
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
            Thread.sleep(time);
        }

        @Override
        @SuppressWarnings("ThreadPriorityCheck") // Its effect is what is measured.
        public void letOthersRun() {
            Thread.yield();
        }
    }

    record Fibers(Scheduler scheduler) implements SequentialWorkers {
        @Override
        public WindowTimer.Ending start(List<Routine> routines) throws InterruptedException {
            var created = new CountDownLatch(1);
            FiberGroup group = FiberGroup.start(scheduler, () -> {
                try {
                    routines.forEach(Fiber::start);
                } finally {
                    created.countDown();
                }
            });
            created.await();
            return group::join;
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
            Fiber.sleep(time);
        }

        @Override
        public void letOthersRun() {
            Fiber.yield();
        }
    }
}
