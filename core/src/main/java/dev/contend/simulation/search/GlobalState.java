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

    /** Whether the next timer to join the queue is tied with the last. */
    boolean tying;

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
        return pending.subList(firstTimer(), pending.size());
    }

    /** Where those begin among what is pending. */
    int firstTimer() {
        int first = pending.size();
        while (first > 0 && pending.get(first - 1).isTimed()) {
            first--;
        }
        return first;
    }

    /** Adds anything but a timer or a notice. */
    void add(Pending untimed) {
        pending.add(firstTimer(), untimed);
    }

    /** Puts a timer at the back of the queue. */
    void enqueue(Pending timer) {
        pending.add(timer.withTied(tying));
        tying = true;
    }

    /** Takes one of the first timers out of the queue because its tick has come, and with it that of those tied to it. */
    Pending takeDue(int place) {
        timers().set(0, timers().getFirst().withTied(true));
        return removeTimer(place);
    }

    Pending removeTimer(int place) {
        if (place >= timers().size() - justSet) {
            justSet--;
        }
        pending.replaceAll(each -> each.isMessage() && each.ticks() > place ? each.withTicks(each.ticks() - 1) : each);
        List<Pending> timers = timers();
        Pending removed = timers.remove(place);
        if (place == timers.size()) {
            tying &= removed.tied() && place > 0;
        } else if (!removed.tied()) {
            timers.set(place, timers.get(place).withTied(false));
        }
        return removed;
    }

    /** Lets time pass, unless something is still to happen at this instant. */
    void endInstant() {
        if (pending.stream().noneMatch(Pending::isMessageToSelf)) {
            justSet = 0;
            tying = tying && timers().getFirst().tied();
        }
    }

    GlobalState copy() {
        var copy = new GlobalState(locals.clone(), watched.clone(), new ArrayList<>(pending));
        copy.actions = actions;
        copy.struck = struck;
        copy.healed = healed;
        copy.justSet = justSet;
        copy.tying = tying;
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
        out.accept((justSet << 2) | (tying ? 2 : 0) | (stopped ? 1 : 0));
        out.accept(pending.size());
        pending.forEach(each -> write(each, out));
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves this JVM.
    private static void write(Pending each, IntConsumer out) {
        out.accept(each.kind().ordinal() | (each.tied() ? 8 : 0) | (each.ticks() << 4));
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
        int instant = in.getAsInt();
        state.stopped = (instant & 1) != 0;
        state.tying = (instant & 2) != 0;
        state.justSet = instant >>> 2;
        for (int left = in.getAsInt(); left > 0; left--) {
            int head = in.getAsInt();
            state.pending.add(new Pending(
                    KINDS[head & 7], in.getAsInt(), in.getAsInt(), in.getAsInt(), head >>> 4, (head & 8) != 0));
        }
        return state;
    }
}
