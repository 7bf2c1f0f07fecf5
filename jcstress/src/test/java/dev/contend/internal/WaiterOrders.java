package dev.contend.internal;

import static dev.contend.jcstress.Actors.polled;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.contend.internal.Waiter.Kind;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The orders that every parking primitive inherits. */
public final class WaiterOrders {
    private WaiterOrders() {}

    private static void parkUntilOver(Waiter waiter) {
        while (waiter.isWaiting()) {
            waiter.park();
        }
    }

    /** Either the granter sees the waiter parked, or the waiter sees the grant; and the grant publishes. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE)
    @State
    public static class GrantRacesPark {
        private volatile Waiter waiter;
        private int data;

        @Actor
        public void await(I_Result seen) {
            Waiter own = new Waiter(this, Kind.UNINTERRUPTIBLE, 0);
            waiter = own;
            parkUntilOver(own);
            seen.r1 = data;
        }

        @Actor
        public void grant() {
            Waiter other = polled(() -> waiter);
            data = 1;
            if (other.grant() && other.isParked()) {
                other.wake();
            }
        }
    }

    /** A wake-up with no grant is never erased before its cause can be seen, though the cause has no fence of its own. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE)
    @State
    public static class WakeRacesPark {
        private final AtomicInteger cause = new AtomicInteger();
        private volatile Waiter waiter;

        @Actor
        public void await(I_Result seen) {
            Waiter own = new Waiter(this, Kind.UNINTERRUPTIBLE, 0);
            waiter = own;
            while ((seen.r1 = cause.getAcquire()) == 0) {
                own.park();
            }
        }

        @Actor
        public void wakeTwice() {
            Waiter other = polled(() -> waiter);
            other.wake();
            cause.setRelease(1);
            other.wake();
        }
    }

    /** Both agree on which came first. */
    @JCStressTest
    @Outcome(
            id = {"true, true", "false, false"},
            expect = ACCEPTABLE)
    @State
    public static class GrantRacesTimeout {
        private volatile Waiter waiter;

        @Actor
        public void await(ZZ_Result granted) {
            Waiter own = new Waiter(this, Kind.TIMED, 200);
            waiter = own;
            parkUntilOver(own);
            granted.r1 = own.isGranted();
        }

        @Actor
        public void grant(ZZ_Result granted) {
            Waiter other = polled(() -> waiter);
            granted.r2 = other.grant();
            other.wake();
        }
    }

    /** The guard is freed by a release store. */
    @JCStressTest
    @Outcome(
            id = {"1, 2", "2, 1"},
            expect = ACCEPTABLE)
    @State
    public static class GuardExcludes {
        private final WaitQueue<Waiter> queue = new WaitQueue<>();
        private int count;

        @Actor
        public void first(II_Result seen) {
            seen.r1 = increment();
        }

        @Actor
        public void second(II_Result seen) {
            seen.r2 = increment();
        }

        private int increment() {
            queue.guard();
            int next = ++count;
            queue.unguard();
            return next;
        }
    }
}
