package dev.contend.suites.fiber;

import dev.contend.fiber.Fiber;
import dev.contend.fiber.FiberGroup;
import dev.contend.fiber.Scheduler;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.suites.worker.BackgroundThread;
import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.WorkerHost;
import dev.contend.sync.Event;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** The fibers of one group. */
final class FiberTasks extends StackfulTasks<Fiber> implements WorkerHost {
    private final Scheduler scheduler;

    private FiberTasks(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    static FiberTasks onOwnCarrier() {
        return new FiberTasks(Scheduler.ownCarrier());
    }

    static FiberTasks withBaton() {
        return new FiberTasks(Scheduler.baton());
    }

    @Override
    void runParent(TaskBody parent) throws InterruptedException {
        FiberGroup.run(scheduler, parent::run);
    }

    @Override
    Fiber start(TaskBody child) {
        return Fiber.start(child::run);
    }

    @Override
    void join(Fiber child) throws InterruptedException {
        child.join();
    }

    @Override
    void giveWay() {
        Fiber.yield();
    }

    @Override
    Gate newGate() {
        Event event = Event.oneShot();
        return new Gate(event::await, event::set);
    }

    @Override
    public WindowTimer.Ending startAll(List<Runnable> workers) throws InterruptedException {
        return BackgroundThread.start(underWay -> runParent(() -> {
            workers.forEach(worker -> start(worker::run));
            start(underWay::run);
        }));
    }

    /** Under the baton the future's own wait would hold up the fibers that are to complete it. */
    @Override
    public void await(CompletableFuture<?> future) throws InterruptedException, ExecutionException {
        Gate done = newGate();
        var _ = future.whenComplete((_, _) -> done.open().run());
        done.await().run();
        future.get();
    }
}
