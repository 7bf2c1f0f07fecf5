package dev.contend.sync;

import dev.contend.internal.Handles;
import dev.contend.internal.Headroom;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import dev.contend.internal.Waiter.Kind;
import dev.contend.sync.BarrierGeneration.BreakCause;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The barrier of {@link Barrier#of}.
 *
 * <p><b>Arriving</b> is one fetch-and-add on a count that is never set back. The number drawn names the phase: with n
 * parties, a phase ends when the count reaches the next multiple of n. So the last arrival is itself the signal that
 * the others wait for, and nothing has to be made ready for the next phase. Only with an action is there a second
 * signal, which the last party gives after running it.
 *
 * <p><b>Breaking</b> is a compare-and-set of the same count, and that one step decides between passing and giving up: a
 * party may cancel only while the count is short of its phase's end. A broken count stays broken, in {@link BarrierGeneration}.
 * Reset puts a new one in its place, so a party that is slow to wake still reads the fate of its own phase.
 *
 * <p><b>Waiting</b> begins in a {@link SpinPolicy}, which spins if every party can have a core and otherwise lets the
 * other parties run. A party that is still short of the end joins the {@link ParkedParties} and then looks again; whoever
 * decides a phase does so and then looks for sleepers. Both use volatile accesses, so one of them sees the other.
 */
final class ParkingBarrier implements Barrier {
    private static final VarHandle PHASES = Handles.field(MethodHandles.lookup(), "phases", BarrierGeneration.class);

    private final int parties;
    private final @Nullable Runnable action;
    private final SpinPolicy spinPolicy;

    private volatile BarrierGeneration phases;

    ParkingBarrier(int parties, @Nullable Runnable action, boolean spins) {
        this.parties = requireParties(parties);
        this.action = action;
        spinPolicy = SpinPolicy.forGroup(parties, spins);
        phases = new BarrierGeneration(action != null);
    }

    static int requireParties(int parties) {
        if (parties < 1) {
            throw new IllegalArgumentException("A barrier needs at least one party, not " + parties);
        }
        return parties;
    }

    @Override
    public void await() throws InterruptedException {
        arriveAndWait(Kind.INTERRUPTIBLE, 0);
    }

    @Override
    public boolean await(Duration timeout) throws InterruptedException {
        // The conversion saturates, where Duration.toNanos would overflow.
        long nanos = Waiter.nanos(Objects.requireNonNull(timeout, "timeout"));
        return arriveAndWait(Kind.TIMED, System.nanoTime() + Math.max(nanos, 0));
    }

    private boolean arriveAndWait(Kind kind, long deadline) throws InterruptedException {
        Headroom.require();
        BarrierGeneration current = phases;
        current.requireOutsideAction();
        if (Thread.interrupted()) {
            current.breakNow(BreakCause.INTERRUPTED);
            throw new InterruptedException();
        }
        long earlier = current.arrive();
        long end = endOfPhase(earlier);
        try {
            if (earlier + 1 != end) {
                return awaitPhase(current, end, kind, deadline);
            }
            endPhase(current, end);
            return true;
        } catch (VirtualMachineError thrown) {
            // This party has been counted, and the others would wait for it in the next phase.
            current.breakNow(BreakCause.LEFT);
            throw thrown;
        }
    }

    private boolean awaitPhase(BarrierGeneration current, long end, Kind kind, long deadline)
            throws InterruptedException {
        boolean hasTime = kind != Kind.TIMED || deadline - System.nanoTime() > 0;
        boolean decided = hasTime && spinPolicy.until(() -> current.isDecided(end));
        if (!decided && !sleep(current, end, kind, deadline)) {
            return false;
        }
        current.requirePassed(end);
        return true;
    }

    @Override
    public boolean tryAwait() {
        Headroom.require();
        BarrierGeneration current = phases;
        current.requireOutsideAction();
        while (true) {
            long earlier = current.arrivals();
            // The action of the previous phase would have to be waited for.
            if (earlier + 1 != endOfPhase(earlier) || !current.isDecided(earlier + 1 - parties)) {
                return false;
            }
            if (current.arriveAfter(earlier)) {
                endPhase(current, earlier + 1);
                return true;
            }
        }
    }

    private long endOfPhase(long earlierArrivals) {
        return earlierArrivals - earlierArrivals % parties + parties;
    }

    private void endPhase(BarrierGeneration current, long end) {
        if (action != null) {
            // With more threads than parties, the previous phase's action may still be running.
            sleepUninterruptibly(current, end - parties);
            current.requirePassed(end - parties);
            current.runAction(action, end);
        }
        current.sleepers.wakeAll();
    }

    /** Returns true once the phase is decided, or false if this wait timed out and broke the barrier. */
    private boolean sleep(BarrierGeneration current, long end, Kind kind, long deadline) throws InterruptedException {
        while (!current.isDecided(end)) {
            Waiter waiter = new Waiter(this, kind, kind == Kind.TIMED ? deadline - System.nanoTime() : 0);
            current.sleepers.sleep(waiter, () -> current.isDecided(end));
            if (waiter.isAborted()) {
                current.breakIfShortOf(end, BreakCause.LEFT);
            }
            waiter.finish();
            if (waiter.isCancelled()) {
                boolean interrupted = Thread.currentThread().isInterrupted();
                if (current.breakIfShortOf(end, interrupted ? BreakCause.INTERRUPTED : BreakCause.TIMED_OUT)) {
                    if (interrupted) {
                        Waiter.checkInterrupt();
                    }
                    return false;
                }
                sleepUninterruptibly(current, end);
            }
        }
        return true;
    }

    private void sleepUninterruptibly(BarrierGeneration current, long end) {
        while (!current.isDecided(end)) {
            Waiter waiter = new Waiter(this, Kind.UNINTERRUPTIBLE, 0);
            current.sleepers.sleep(waiter, () -> current.isDecided(end));
            waiter.finish();
        }
    }

    @Override
    public void leave() {
        phases.breakNow(BreakCause.LEFT);
    }

    @Override
    public boolean isBroken() {
        return phases.isBroken();
    }

    @Override
    public void reset() {
        BarrierGeneration current = phases;
        if (current.isBroken()) {
            PHASES.compareAndSet(this, current, new BarrierGeneration(action != null));
        }
    }

    @Override
    public int parties() {
        return parties;
    }
}
