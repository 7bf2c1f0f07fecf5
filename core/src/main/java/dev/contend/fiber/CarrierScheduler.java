package dev.contend.fiber;

import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a group on one platform thread. The JDK hands over a virtual thread's continuation whenever it can go on, and the
 * carrier runs those in order. So parking and yielding are the JDK's own, and no two fibers can overlap.
 *
 * <p>What the carrier and its fibers make ready goes into a plain queue. Other threads use a concurrent one, which the
 * carrier empties into the plain one before each turn, and before it adds to it.
 */
@SuppressWarnings("ReferenceEquality") // Threads and continuations are their identities.
final class CarrierScheduler implements GroupScheduler {
    private final RunQueue<Passenger> ready = new RunQueue<>();
    private final Queue<Passenger> arrivals = new ConcurrentLinkedQueue<>();
    private final SpinPolicy spinPolicy = SpinPolicy.forPartner(true);
    private final Thread carrier = Thread.ofPlatform()
            .name("contend-carrier")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(this::carry);

    /** Other threads read this unsynchronised, but only to see that it is not they. */
    private @Nullable Thread mounted;

    private int alive;
    private volatile @Nullable Waiter idle;

    @Override
    public FiberState newFiberState(FiberGroup group, Routine routine) {
        return new Passenger(group, routine);
    }

    @Override
    public Thread begin(FiberState first) {
        first.launch();
        carrier.start();
        return carrier;
    }

    private void carry() {
        while (alive > 0) {
            admitArrivals();
            Passenger next = ready.pollFirst();
            if (next == null) {
                awaitArrival();
            } else {
                next.inLine = false;
                mounted = next.thread;
                Objects.requireNonNull(next.continuation).run();
                mounted = null;
                if (next.retired && !next.thread.isAlive()) {
                    next.retired = false;
                    alive--;
                }
            }
        }
    }

    private void admitArrivals() {
        for (Passenger arrived = arrivals.poll(); arrived != null; arrived = arrivals.poll()) {
            admit(arrived);
        }
    }

    /** The JDK submits a thread that is ready once more whenever its stack is read, which must not earn it a turn. */
    private void admit(Passenger carriedFiber) {
        if (!carriedFiber.inLine) {
            carriedFiber.inLine = true;
            ready.addLast(carriedFiber);
        }
    }

    private void awaitArrival() {
        if (!spinPolicy.until(() -> !arrivals.isEmpty())) {
            Waiter waiter = new Waiter(this, Waiter.Kind.UNINTERRUPTIBLE, 0);
            idle = waiter;
            if (arrivals.isEmpty()) {
                waiter.park();
            }
            idle = null;
        }
    }

    private void submit(Passenger carriedFiber) {
        Thread caller = Thread.currentThread();
        if (caller == carrier || caller == mounted) {
            admitArrivals();
            admit(carriedFiber);
        } else {
            arrivals.add(carriedFiber);
            Waiter sleeper = idle;
            if (sleeper != null) {
                sleeper.wake();
            }
        }
    }

    private final class Passenger extends FiberState implements Executor {
        final Thread thread = JdkScheduling.newThread(this, this);
        boolean inLine;
        boolean retired;

        /** The JDK gives the same task each time, and the first time when the thread starts. */
        @Nullable
        Runnable continuation;

        Passenger(FiberGroup group, Routine routine) {
            super(group, routine);
        }

        @Override
        public void execute(Runnable task) {
            if (continuation == null) {
                continuation = task;
            }
            if (task == continuation) {
                submit(this);
            } else {
                // A virtual thread that this fiber made has inherited its scheduler. It is no fiber, and may outlive
                // the carrier, as the JDK's own pollers would if a fiber were the first to use a socket.
                JdkScheduling.usual().execute(task);
            }
        }

        @Override
        Thread thread() {
            return thread;
        }

        @Override
        void launch() {
            thread.start();
            alive++;
        }

        @Override
        void standAside(Object blocker, long nanos) {
            parkThread(blocker, nanos);
        }

        @Override
        void retire() {
            retired = true;
        }

        @Override
        public boolean isCarrierShared() {
            return true;
        }
    }
}
