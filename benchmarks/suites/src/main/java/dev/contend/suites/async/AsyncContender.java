package dev.contend.suites.async;

import dev.contend.fiber.Scheduler;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.io.IOException;
import java.util.List;

/** The ways to keep many things going at once. */
enum AsyncContender implements Contender {
    CALLBACKS("fiber.EventLoop, with the JDK's asynchronous channels"),
    EXECUTOR("callbacks on the JDK's single-thread executor"),
    FIBERS("fibers on their own carrier, which wait for asynchronous channels with Callback.await"),
    FIBERS_BATON("fibers that pass a baton, and wait with Callback.await"),
    FIBERS_BLOCKING("fibers on their own carrier, with the JDK's blocking channels"),
    VIRTUAL("virtual threads, with the JDK's blocking channels"),
    PLATFORM("platform threads, with the JDK's blocking channels");

    private final String description;

    AsyncContender(String description) {
        this.description = description;
    }

    static AsyncContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    /** Whether it differs from the others only in how it does I/O. */
    boolean isOnlyForIo() {
        return this == EXECUTOR || this == FIBERS_BLOCKING;
    }

    IoLoad traffic(IoTarget medium, int count, Runnable think) throws IOException, InterruptedException {
        return switch (this) {
            case CALLBACKS -> IoLoad.callingBack(Dispatcher.OnEventLoop::new, asynchronous(medium, count, think));
            case EXECUTOR -> IoLoad.callingBack(Dispatcher.OnExecutor::new, asynchronous(medium, count, think));
            case FIBERS, FIBERS_BATON -> IoLoad.awaiting(workers(), asynchronous(medium, count, think));
            case FIBERS_BLOCKING, VIRTUAL, PLATFORM ->
                IoLoad.blocking(
                        workers(),
                        medium.blocking(count).stream()
                                .map(client -> client.followedBy(think))
                                .toList());
        };
    }

    private static List<IoTarget.Asynchronous> asynchronous(IoTarget medium, int count, Runnable think)
            throws IOException, InterruptedException {
        return medium.asynchronous(count).stream()
                .map(client -> client.followedBy(think))
                .toList();
    }

    CoreSharing sharing() {
        return this == CALLBACKS ? CoreSharing.onEventLoop() : CoreSharing.among(workers());
    }

    private SequentialWorkers workers() {
        return switch (this) {
            case FIBERS, FIBERS_BLOCKING -> new SequentialWorkers.Fibers(Scheduler.ownCarrier());
            case FIBERS_BATON -> new SequentialWorkers.Fibers(Scheduler.baton());
            case VIRTUAL -> new SequentialWorkers.Threads(ThreadKind.VIRTUAL);
            case PLATFORM -> new SequentialWorkers.Threads(ThreadKind.PLATFORM);
            case CALLBACKS, EXECUTOR -> throw new IllegalStateException(label() + " has no threads or fibers");
        };
    }
}
