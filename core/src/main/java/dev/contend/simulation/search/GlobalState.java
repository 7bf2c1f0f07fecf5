package dev.contend.simulation.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

/** One state of the whole system: that of each {@link Automaton}, and what is on the way. */
final class GlobalState {
    private static final Pending.Kind[] KINDS = Pending.Kind.values();

    /** By id. The experiment's is at 0. */
    final int[] locals;

    /** By id, a bit for each node that this one watches. */
    final int[] watched;

    final List<Pending> pending;

    /** How many actions of the experiment are to come. */
    int actions;

    /** A bit for each fault that has struck, and for each partition that has healed. */
    int struck;

    int healed;

    /** Whether the experiment has ended the run. */
    boolean stopped;

    GlobalState(int nodes) {
        this(new int[nodes + 1], new int[nodes + 1], new ArrayList<>());
    }

    private GlobalState(int[] locals, int[] watched, List<Pending> pending) {
        this.locals = locals;
        this.watched = watched;
        this.pending = pending;
    }

    boolean isAlive(int node) {
        return locals[node] != Automaton.UNBORN;
    }

    GlobalState copy() {
        var copy = new GlobalState(locals.clone(), watched.clone(), new ArrayList<>(pending));
        copy.actions = actions;
        copy.struck = struck;
        copy.healed = healed;
        copy.stopped = stopped;
        return copy;
    }

    void write(IntConsumer out) {
        for (int id = 0; id < locals.length; id++) {
            out.accept(locals[id]);
            out.accept(watched[id]);
        }
        out.accept(actions);
        out.accept(struck);
        out.accept(healed);
        out.accept(stopped ? 1 : 0);
        out.accept(pending.size());
        pending.forEach(each -> write(each, out));
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves this JVM.
    private static void write(Pending each, IntConsumer out) {
        out.accept(each.kind().ordinal() | (each.hops() << 3));
        out.accept(each.from() | (each.span() << 5));
        out.accept(each.to());
        out.accept(each.message());
    }

    static GlobalState read(int nodes, IntSupplier in) {
        var state = new GlobalState(nodes);
        for (int id = 0; id <= nodes; id++) {
            state.locals[id] = in.getAsInt();
            state.watched[id] = in.getAsInt();
        }
        state.actions = in.getAsInt();
        state.struck = in.getAsInt();
        state.healed = in.getAsInt();
        state.stopped = in.getAsInt() != 0;
        for (int left = in.getAsInt(); left > 0; left--) {
            int kindAndHops = in.getAsInt();
            int fromAndSpan = in.getAsInt();
            state.pending.add(new Pending(
                    KINDS[kindAndHops & 7],
                    fromAndSpan & 31,
                    in.getAsInt(),
                    in.getAsInt(),
                    kindAndHops >>> 3,
                    fromAndSpan >>> 5));
        }
        return state;
    }
}
