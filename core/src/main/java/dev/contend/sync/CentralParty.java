package dev.contend.sync;

import dev.contend.internal.WaitCounter;
import java.util.List;
import java.util.stream.Stream;

/**
 * All count their arrival on one word. The last sets it back and reverses a flag that the others watch, so a quick party
 * can arrive for the next phase while slow ones have yet to see this one end (Hensgen, Finkel and Manber, 1988, as given
 * by Mellor-Crummey and Scott, 1991). A phase takes n + 1 signals.
 */
final class CentralParty extends SpinParty {
    private static final int COUNT = 0;
    private static final int SENSE = 1;

    private final PaddedLongs centre;

    private CentralParty(SpinBarrierState shared, PaddedLongs centre) {
        super(shared);
        this.centre = centre;
    }

    static List<Barrier> all(SpinBarrierState shared) {
        PaddedLongs centre = new PaddedLongs(2);
        return Stream.<Barrier>generate(() -> new CentralParty(shared, centre))
                .limit(shared.parties)
                .toList();
    }

    @Override
    void pass(long phase) {
        WaitCounter.SIGNALS.count();
        if (centre.getAndIncrement(COUNT) == shared.parties - 1) {
            shared.runAction(phase);
            centre.setRelease(COUNT, 0);
            WaitCounter.SIGNALS.count();
            centre.setRelease(SENSE, senseOf(phase));
        } else {
            int spent = 0;
            while (centre.get(SENSE) != senseOf(phase)) {
                spent = pause(spent, phase);
            }
        }
    }
}
