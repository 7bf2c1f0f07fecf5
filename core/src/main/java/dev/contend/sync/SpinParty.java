package dev.contend.sync;

import dev.contend.internal.Spin;
import dev.contend.sync.BarrierGeneration.BreakCause;
import java.time.Duration;

/** One party's handle of a textbook barrier: everything but the algorithm. */
abstract sealed class SpinParty implements Barrier permits CentralParty, TreeParty, DisseminationParty {
    /** The phase at which the party arrives next, counted from 0, or {@link #IN_USE}. */
    private static final int PHASE = 0;

    private static final long IN_USE = -1;

    final SpinBarrierState shared;

    private final PaddedLongs own = new PaddedLongs(1);

    SpinParty(SpinBarrierState shared) {
        this.shared = shared;
    }

    /** Arrives, and returns when all have. */
    abstract void pass(long phase);

    /** One step of a wait; {@code spent} is 0 at first, and then what the previous call returned. */
    final int pause(int spent, long phase) {
        shared.requireWhole(phase);
        return Spin.pauseOrYield(spent, 1);
    }

    /** The value to which a sense-reversing flag turns at the end of a phase. */
    static long senseOf(long phase) {
        return ~phase & 1;
    }

    @Override
    public final void await() throws InterruptedException {
        long phase = claim();
        try {
            if (Thread.interrupted()) {
                shared.breakAt(phase, BreakCause.INTERRUPTED);
                throw new InterruptedException();
            }
            shared.requireWhole(phase);
            pass(phase);
            phase++;
        } finally {
            own.setRelease(PHASE, phase);
        }
    }

    @Override
    public final boolean await(Duration timeout) {
        throw new UnsupportedOperationException("A textbook barrier cannot time out");
    }

    @Override
    public final void leave() {
        long phase = claim();
        shared.breakAt(phase, BreakCause.LEFT);
        own.setRelease(PHASE, phase);
    }

    private long claim() {
        long phase = own.get(PHASE);
        if (phase == IN_USE || !own.compareAndSet(PHASE, phase, IN_USE)) {
            throw new IllegalStateException("This handle is in use; each party needs its own");
        }
        return phase;
    }

    @Override
    public final boolean tryAwait() {
        throw new UnsupportedOperationException("A textbook barrier cannot arrive on condition that it is last");
    }

    @Override
    public final void reset() {
        throw new UnsupportedOperationException("A textbook barrier cannot be reset");
    }

    @Override
    public final boolean isBroken() {
        return shared.isBroken();
    }

    @Override
    public final int parties() {
        return shared.parties;
    }
}
