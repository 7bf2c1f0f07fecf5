package dev.contend.sync;

import dev.contend.internal.WaitCounter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A binary tree of two-party barriers (Yew, Tzeng and Lawrie, 1987, as given by Mellor-Crummey and Scott, 1991). The
 * first to reach a node waits there; the second goes up, and releases it on the way back. No word has more than two
 * users at a time. A phase takes 3(n - 1) signals: two arrivals and a release at each node.
 *
 * <p>The tree is laid out as a heap, with the nodes at 1 to n - 1 and the parties at n to 2n - 1, so every node has two
 * children whatever n is.
 */
final class TreeParty extends SpinParty {
    private static final int COUNT = 0;
    private static final int SENSE = 1;
    private static final int ABOVE_THE_ROOT = 0;

    private final List<PaddedLongs> nodes;
    private final int firstNode;

    private TreeParty(SpinBarrierState shared, List<PaddedLongs> nodes, int party) {
        super(shared);
        this.nodes = nodes;
        firstNode = (shared.parties + party) >>> 1;
    }

    static List<Barrier> all(SpinBarrierState shared) {
        List<PaddedLongs> nodes =
                Stream.generate(() -> new PaddedLongs(2)).limit(shared.parties).toList();
        return IntStream.range(0, shared.parties)
                .<Barrier>mapToObj(party -> new TreeParty(shared, nodes, party))
                .toList();
    }

    @Override
    void pass(long phase) {
        climb(firstNode, phase);
    }

    private void climb(int index, long phase) {
        if (index == ABOVE_THE_ROOT) {
            shared.runAction(phase);
            return;
        }
        PaddedLongs node = nodes.get(index);
        WaitCounter.SIGNALS.count();
        if (node.getAndIncrement(COUNT) == 1) {
            climb(index / 2, phase);
            node.setRelease(COUNT, 0);
            WaitCounter.SIGNALS.count();
            node.setRelease(SENSE, senseOf(phase));
        } else {
            int spent = 0;
            while (node.get(SENSE) != senseOf(phase)) {
                spent = pause(spent, phase);
            }
        }
    }
}
