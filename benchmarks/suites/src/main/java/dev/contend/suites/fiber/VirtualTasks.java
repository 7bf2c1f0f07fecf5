package dev.contend.suites.fiber;

import dev.contend.suites.crew.Timekeeper;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** Virtual threads on the JDK's scheduler. */
final class VirtualTasks extends StackfulTasks<Thread> {
    @Override
    void runParent(Work parent) throws InterruptedException {
        var outcome = new FutureTask<>(() -> {
            parent.run();
            return true;
        });
        Thread.startVirtualThread(outcome);
        Timekeeper.Ending.of(outcome).await();
    }

    @Override
    Thread start(Work child) {
        return Thread.startVirtualThread(() -> {
            try {
                child.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException("nobody interrupts a task", e);
            }
        });
    }

    @Override
    void join(Thread child) throws InterruptedException {
        child.join();
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // It is what is measured.
    void giveWay() {
        Thread.yield();
    }

    @Override
    Gate newGate() {
        var latch = new CountDownLatch(1);
        return new Gate(latch::await, latch::countDown);
    }
}
