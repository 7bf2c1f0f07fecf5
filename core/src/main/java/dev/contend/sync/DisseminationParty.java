package dev.contend.sync;

import dev.contend.internal.WaitCounter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * In round k, party i signals party i + 2^k, modulo n, and waits for its own signal (Hensgen, Finkel and Manber, 1988).
 * Each round doubles the number of parties that it has heard from, at first or second hand. There is no last party and
 * no contended word. A phase takes n * ceil(log2 n) signals.
 *
 * <p>A signal is the number of the phase, in place of the usual two sets of reversing flags: a sender that is one phase
 * ahead only raises it, which the receiver accepts too.
 */
final class DisseminationParty extends SpinParty {
    /** For each party, the latest signal of each round. */
    private final List<PaddedLongs> inboxes;

    private final int party;

    private DisseminationParty(SpinBarrierState shared, List<PaddedLongs> inboxes, int party) {
        super(shared);
        this.inboxes = inboxes;
        this.party = party;
    }

    static List<Barrier> all(SpinBarrierState shared) {
        int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(shared.parties - 1);
        List<PaddedLongs> inboxes = Stream.generate(() -> new PaddedLongs(rounds))
                .limit(shared.parties)
                .toList();
        return IntStream.range(0, shared.parties)
                .<Barrier>mapToObj(party -> new DisseminationParty(shared, inboxes, party))
                .toList();
    }

    @Override
    void pass(long phase) {
        PaddedLongs inbox = inboxes.get(party);
        for (int round = 0; 1L << round < shared.parties; round++) {
            WaitCounter.SIGNALS.count();
            inboxes.get((int) ((party + (1L << round)) % shared.parties)).setRelease(round, phase + 1);
            int spent = 0;
            while (inbox.get(round) <= phase) {
                spent = pause(spent, phase);
            }
        }
    }
}
