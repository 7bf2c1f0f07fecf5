package dev.contend.sync;

import java.util.List;
import java.util.Objects;

/**
 * The textbook barriers, for comparison with {@link Barrier#of}. Each method returns one handle for each party.
 *
 * <p>Nobody wakes their waiters: they spin, and yield when that fails, so they use a core for as long as they wait. An
 * arrival cannot be taken back. So the timed {@code await}, {@code tryAwait} and {@code reset} always throw {@link
 * UnsupportedOperationException}, and an interrupt is answered only on entering {@code await}: one that comes during
 * the wait stays set, for the next call.
 *
 * <p>A party leaves through its own handle, between its waits. Awaiting or leaving through a handle that is in use
 * throws {@link IllegalStateException}. Fewer than one party is an {@link IllegalArgumentException}.
 */
public final class SpinBarriers {
    private SpinBarriers() {}

    /** Returns a new central sense-reversing barrier: all count on one word and watch one flag. */
    public static List<Barrier> central(int parties) {
        return CentralParty.all(new SpinBarrierState(parties, null));
    }

    /** Like {@link #central(int)}, with an action as in {@link Barrier#of(int, Runnable)}. */
    public static List<Barrier> central(int parties, Runnable action) {
        return CentralParty.all(new SpinBarrierState(parties, Objects.requireNonNull(action, "action")));
    }

    /** Returns a new combining-tree barrier: parties meet in pairs, and the later of each pair goes on to the next. */
    public static List<Barrier> combiningTree(int parties) {
        return TreeParty.all(new SpinBarrierState(parties, null));
    }

    /** Like {@link #combiningTree(int)}, with an action as in {@link Barrier#of(int, Runnable)}. */
    public static List<Barrier> combiningTree(int parties, Runnable action) {
        return TreeParty.all(new SpinBarrierState(parties, Objects.requireNonNull(action, "action")));
    }

    /**
     * Returns a new dissemination barrier: in each of about log n rounds, every party signals one other. It can have no
     * action, since no party learns of the phase's end before the others may pass.
     */
    public static List<Barrier> dissemination(int parties) {
        return DisseminationParty.all(new SpinBarrierState(parties, null));
    }
}
