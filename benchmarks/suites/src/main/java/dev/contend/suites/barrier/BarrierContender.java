package dev.contend.suites.barrier;

import dev.contend.suites.table.Contender;
import dev.contend.suites.table.UsersClass;
import dev.contend.sync.Barrier;
import dev.contend.sync.SpinBarriers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The barriers of the suite. One more line here, and a barrier is tested, measured and plotted. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
enum BarrierContender implements Contender {
    BARRIER("Barrier.of(n)", n -> shared(n, Barrier.of(n)::await), n -> n),
    CYCLIC("new CyclicBarrier(n)", n -> shared(n, new CyclicBarrier(n)::await), null),
    PHASER("new Phaser(n)", n -> shared(n, new Phaser(n)::arriveAndAwaitAdvance), null),
    PHASER_TIERED("a tree of Phasers, each with " + PhaserTree.FAN_IN + " parties at most", PhaserTree::seats, null),
    JCSP("JCSP's new Barrier(n)", n -> shared(n, new org.jcsp.lang.Barrier(n)::sync), null),
    CENTRAL("SpinBarriers.central(n)", n -> each(SpinBarriers.central(n)), n -> n + 1L),
    TREE("SpinBarriers.combiningTree(n)", n -> each(SpinBarriers.combiningTree(n)), n -> 3L * (n - 1)),
    DISSEMINATION(
            "SpinBarriers.dissemination(n)",
            n -> each(SpinBarriers.dissemination(n)),
            n -> (long) n * log2RoundedUp(n));

    private final String description;

    /** The signals that a phase of so many parties should take; null for a peer, which cannot be counted. */
    final @Nullable IntToLongFunction signals;

    private final IntFunction<List<BarrierParty>> factory;

    BarrierContender(String description, IntFunction<List<BarrierParty>> factory, @Nullable IntToLongFunction signals) {
        this.description = description;
        this.factory = factory;
        this.signals = signals;
    }

    /** The seats of a user's class, which extends {@link CyclicBarrier} or {@link Phaser}. */
    static List<BarrierParty> ofUser(String className, int parties) {
        return switch (UsersClass.create(className, parties)) {
            case Phaser phaser -> shared(parties, phaser::arriveAndAwaitAdvance);
            case Object barrier -> shared(parties, ((CyclicBarrier) barrier)::await);
        };
    }

    @Override
    public String description() {
        return description;
    }

    /** A new barrier, as one seat for each party. */
    List<BarrierParty> create(int parties) {
        return factory.apply(parties);
    }

    private static List<BarrierParty> shared(int parties, BarrierParty seat) {
        return Collections.nCopies(parties, seat);
    }

    private static List<BarrierParty> each(List<Barrier> handles) {
        return handles.stream().<BarrierParty>map(handle -> handle::await).toList();
    }

    private static int log2RoundedUp(int number) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(number - 1);
    }

    /** Phasers in tiers, which their documentation advises for many parties. */
    private static final class PhaserTree {
        /** What it advises for the shortest phases. */
        static final int FAN_IN = 4;

        private PhaserTree() {}

        static List<BarrierParty> seats(int parties) {
            var seats = new ArrayList<BarrierParty>();
            addSeats(new Phaser(), parties, seats);
            return seats;
        }

        private static void addSeats(Phaser phaser, int parties, List<BarrierParty> seats) {
            if (parties <= FAN_IN) {
                phaser.bulkRegister(parties);
                seats.addAll(Collections.<BarrierParty>nCopies(parties, phaser::arriveAndAwaitAdvance));
                return;
            }
            int ofEachChild = FAN_IN;
            while (Math.ceilDiv(parties, ofEachChild) > FAN_IN) {
                ofEachChild *= FAN_IN;
            }
            for (int left = parties; left > 0; left -= ofEachChild) {
                addSeats(new Phaser(phaser), Math.min(left, ofEachChild), seats);
            }
        }
    }

    /** One party's way through a barrier. */
    interface BarrierParty {
        void await() throws InterruptedException, BrokenBarrierException;

        /** Nothing in the suite interrupts a party or breaks a barrier, so either is the contender's fault. */
        default void pass() {
            try {
                await();
            } catch (InterruptedException | BrokenBarrierException e) {
                throw new AssertionError("the barrier broke", e);
            }
        }
    }
}
