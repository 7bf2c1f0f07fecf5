package dev.contend.fiber;

import dev.contend.internal.SpinGuard;
import dev.contend.internal.Waiter;

/**
 * Runs a group on ordinary virtual threads, of which only the one with the baton goes on.
 *
 * <p>Waking a fiber does not wake its thread. It puts the fiber in line, and the thread is unparked once, when the baton
 * comes to it. Only a timeout or an interrupt wakes the thread earlier, which then gets in line by itself. The guard
 * covers the line, {@code taken} and every change of a runner's phase, and orders each turn before the next.
 */
final class BatonScheduler extends SpinGuard implements GroupScheduler {
    private enum Phase {
        ASIDE,
        IN_LINE,
        HOLDING
    }

    /** Reading the clock at every turn would add a tenth to a switch. */
    private static final int TURNS_PER_CLOCK_READ = 64;

    /** A rest takes some tens of microseconds, which is under a hundredth of this. */
    private static final long REST_PERIOD_NANOS = 10_000_000;

    private final RunQueue<Runner> line = new RunQueue<>();
    private boolean taken;

    // The holder's.
    private int turns;
    private long lastRest = System.nanoTime();

    @Override
    public FiberState newFiberState(FiberGroup group, Routine routine) {
        return new Runner(group, routine);
    }

    @Override
    public Thread begin(FiberState first) {
        first.launch();
        return first.thread();
    }

    /** Passes the baton to the first in line, or lays it down, and lets go of the guard. */
    private void passAndUnguard() {
        Runner next = line.pollFirst();
        if (next == null) {
            taken = false;
            unguard();
        } else {
            next.receiveAndUnguard();
        }
    }

    private final class Runner extends FiberState {
        private final Thread thread = Thread.ofVirtual().unstarted(this);
        private volatile Phase phase = Phase.ASIDE;
        private boolean started;

        /** A wake-up that came while it still had the baton. */
        private boolean permit;

        Runner(FiberGroup group, Routine routine) {
            super(group, routine);
        }

        private void receiveAndUnguard() {
            boolean first = !started;
            started = true;
            phase = Phase.HOLDING;
            unguard();
            if (first) {
                thread.start();
            } else if (!thread.equals(Thread.currentThread())) {
                super.unpark(thread);
            }
        }

        private void getInLine(boolean orKeepPermit) {
            guard();
            if (phase != Phase.ASIDE) {
                permit |= orKeepPermit && phase == Phase.HOLDING;
                unguard();
            } else if (taken) {
                phase = Phase.IN_LINE;
                line.addLast(this);
                unguard();
            } else {
                taken = true;
                receiveAndUnguard();
            }
        }

        @Override
        Thread thread() {
            return thread;
        }

        @Override
        void launch() {
            getInLine(false);
        }

        @Override
        public void unpark(Thread ignored) {
            getInLine(true);
        }

        @Override
        void standAside(Object blocker, long nanos) {
            guard();
            if (permit) {
                permit = false;
                unguard();
                return;
            }
            phase = Phase.ASIDE;
            passAndUnguard();
            long began = nanos == Waiter.FOR_EVER ? 0 : System.nanoTime();
            for (long left = nanos; phase == Phase.ASIDE; ) {
                if (left <= 0 || thread.isInterrupted()) {
                    getInLine(false);
                } else {
                    parkThread(blocker, left);
                    left = nanos == Waiter.FOR_EVER ? nanos : nanos - (System.nanoTime() - began);
                }
            }
            awaitBaton();
        }

        @Override
        public void yieldTurn() {
            guard();
            if (line.isEmpty()) {
                unguard();
                // What it yields for may be a virtual thread outside the group that needs this carrier.
                super.yieldTurn();
            } else {
                phase = Phase.IN_LINE;
                line.addLast(this);
                passAndUnguard();
            }
            awaitBaton();
        }

        private void awaitBaton() {
            boolean interrupted = false;
            while (phase != Phase.HOLDING) {
                interrupted |= Thread.interrupted();
                parkThread(BatonScheduler.this, Waiter.FOR_EVER);
            }
            interrupted |= restIfDue();
            if (interrupted) {
                thread.interrupt();
            }
        }

        /**
         * A carrier looks at the JDK's other queues only when its own is empty, so busy groups on every carrier would keep
         * a sleeper's timeout from ever being seen. Returns whether it took an interrupt off the thread.
         */
        private boolean restIfDue() {
            if (++turns % TURNS_PER_CLOCK_READ != 0 || System.nanoTime() - lastRest < REST_PERIOD_NANOS) {
                return false;
            }
            boolean interrupted = Thread.interrupted();
            parkThread(BatonScheduler.this, 1);
            lastRest = System.nanoTime();
            return interrupted;
        }

        @Override
        void retire() {
            guard();
            passAndUnguard();
        }
    }
}
