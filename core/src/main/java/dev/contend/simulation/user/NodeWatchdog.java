package dev.contend.simulation.user;

import dev.contend.protocol.Node;
import dev.contend.simulation.search.AlgorithmException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Runs simulations or searches of a {@link UserAlgorithm} on a thread of their own, and notices a node that blocks it. */
public final class NodeWatchdog {
    private static final long LOOK_MILLIS = 100;

    /** Looks are counted, and not time, so that a debugger's pause of the whole JVM does no harm. */
    private static final int LOOKS_AT_ONE_CALL = 50;

    /** One look could catch a node that is just printing. */
    private static final int LOOKS_WHILE_ASLEEP = 5;

    private static final int NOBODY = 0;
    private static final ScopedValue<NodeWatchdog> CURRENT = ScopedValue.newInstance();

    /** How many calls there have been, above the id of the node that is in one. */
    private final AtomicLong call = new AtomicLong();

    private long calls;

    private NodeWatchdog() {}

    /**
     * Returns or throws what {@code work} does.
     *
     * @throws AlgorithmException if a node sleeps, waits, or stays in one call for five seconds. Its thread is then
     *     interrupted and left to itself
     */
    public static <T> T supervise(Supplier<T> work) {
        var watchdog = new NodeWatchdog();
        var task = new FutureTask<>(() -> ScopedValue.where(CURRENT, watchdog).call(work::get));
        Thread worker = Thread.ofPlatform().name("contend-simulation").daemon().start(task);
        try {
            return watchdog.await(task, worker);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while a simulation ran");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new AlgorithmException("A node threw " + e.getCause(), e);
        } finally {
            task.cancel(true);
        }
    }

    private <T> T await(Future<T> task, Thread worker) throws InterruptedException, ExecutionException {
        long last = NOBODY;
        int same = 0;
        int asleep = 0;
        while (!worker.join(Duration.ofMillis(LOOK_MILLIS))) {
            long seen = call.get();
            int node = (int) seen;
            Thread.State state = worker.getState();
            same = node != NOBODY && seen == last ? same + 1 : 0;
            asleep = node != NOBODY && (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
                    ? asleep + 1
                    : 0;
            last = seen;
            if (same == LOOKS_AT_ONE_CALL || asleep == LOOKS_WHILE_ASLEEP) {
                throw new AlgorithmException(
                        "Node " + node + (asleep > 0 ? " blocks" : " has been in one call for 5 s")
                                + GuardedNode.placeOf(worker.getStackTrace())
                                + ".\nA node must return at once: note in a field what it waits for, and go on in receive() or timeout().");
            }
        }
        return task.get();
    }

    /** Outside {@link #supervise} the node stays bare, so that it is timed as the built-in ones are. */
    static Node guard(int id, Supplier<Node> constructor) {
        if (!CURRENT.isBound()) {
            return constructor.get();
        }
        NodeWatchdog watchdog = CURRENT.get();
        watchdog.enter(id);
        try {
            return new GuardedNode(id, constructor.get(), watchdog);
        } finally {
            watchdog.leave();
        }
    }

    void enter(int node) {
        call.setOpaque((++calls << Integer.SIZE) | node);
    }

    void leave() {
        call.setOpaque(NOBODY);
    }
}
