package dev.contend.suites.fiber;

import dev.contend.suites.crew.ThreadKind;
import java.util.concurrent.CountDownLatch;

/** Virtual threads on the JDK's scheduler. */
final class VirtualTasks extends StackfulTasks<Thread> {
    @Override
    void runParent(Work parent) throws InterruptedException {
        ThreadKind.VIRTUAL.run(() -> {
            parent.run();
            return true;
        });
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
