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

    /** How many of the last timers were set at this very instant. It lasts while a node has a message from itself to take. */
    int justSet;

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

    /** The timers and notices, in the order of their next ticks. */
    List<Pending> timers() {
        int first = pending.size();
        while (first > 0 && pending.get(first - 1).isTimed()) {
            first--;
        }
        return pending.subList(first, pending.size());
    }

    /** Adds anything but a timer or a notice. */
    void add(Pending untimed) {
        pending.add(pending.size() - timers().size(), untimed);
    }

    Pending removeTimer(int place) {
        if (place >= timers().size() - justSet) {
            justSet--;
        }
        pending.replaceAll(each -> each.isMessage() && each.ticks() > place ? each.withTicks(each.ticks() - 1) : each);
        return timers().remove(place);
    }

    GlobalState copy() {
        var copy = new GlobalState(locals.clone(), watched.clone(), new ArrayList<>(pending));
        copy.actions = actions;
        copy.struck = struck;
        copy.healed = healed;
        copy.justSet = justSet;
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
        out.accept(stopped ? 0 : 1 + justSet);
        out.accept(pending.size());
        pending.forEach(each -> write(each, out));
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves this JVM.
    private static void write(Pending each, IntConsumer out) {
        out.accept(each.kind().ordinal() | (each.ticks() << 3));
        out.accept(each.from());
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
        int going = in.getAsInt();
        state.stopped = going == 0;
        state.justSet = Math.max(going - 1, 0);
        for (int left = in.getAsInt(); left > 0; left--) {
            int kindAndTicks = in.getAsInt();
            state.pending.add(new Pending(
                    KINDS[kindAndTicks & 7], in.getAsInt(), in.getAsInt(), in.getAsInt(), kindAndTicks >>> 3));
        }
        return state;
    }
}
