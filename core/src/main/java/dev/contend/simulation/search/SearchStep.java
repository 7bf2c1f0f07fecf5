package dev.contend.simulation.search;

import dev.contend.simulation.Fault;
import dev.contend.simulation.Observer;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.Violation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes one move in a state, with all that follows at once. It does for a search what {@code SimulatedNode} does for a run. */
final class SearchStep {
    private static final int EXPERIMENT = 0;

    private final SystemModel model;
    private final GlobalState state;
    private final @Nullable Narrator narrator;

    /** What the experiment has asked for once the current call is over. */
    private final Queue<Reaction> orders = new ArrayDeque<>(2);

    private @Nullable Violation violation;

    /** Changes {@code state}. */
    SearchStep(SystemModel model, GlobalState state, @Nullable Narrator narrator) {
        this.model = model;
        this.state = state;
        this.narrator = narrator;
    }

    /** Brings a new state to where the first move is made. Returns the first violation, as do the next two. */
    @Nullable
    Violation begin() {
        int dead = 0;
        for (int index = 0; index < model.faults.size(); index++) {
            Fault fault = model.faults.get(index);
            if (fault instanceof Fault.Crash(int node, long time) && time == Fault.FROM_THE_START) {
                dead |= 1 << node;
                state.struck |= 1 << index;
                narrate(told -> told.deadFromTheStart(node));
            } else if (fault instanceof Fault.Partition && fault.time() == 0) {
                strike(index);
            }
        }
        // All are there before any reacts, which may be to watch another.
        List<List<Reaction>> starts = new ArrayList<>();
        for (int node = 1; node <= model.nodes; node++) {
            starts.add(
                    SystemModel.has(dead, node)
                            ? List.of()
                            : model.call(state, node, new Stimulus(Stimulus.Kind.START, 0, MessageTable.NONE, 0)));
        }
        callExperiment(Stimulus.Kind.BEGIN, 0, MessageTable.NONE);
        for (int node = 1; node <= model.nodes; node++) {
            follow(node, starts.get(node - 1));
        }
        return settle();
    }

    @Nullable
    Violation make(Move move) {
        if (takesTime(move)) {
            state.tying = false;
        }
        switch (move.kind()) {
            case ARRIVE -> arrive(remove(move.index()));
            case RUN_OUT -> arrive(state.takeDue(move.index() - state.firstTimer()));
            case LOSE -> {
                Pending lost = state.pending.remove(move.index());
                narrate(told -> told.arrived(lost, Observer.Fate.LOST));
            }
            case ACT -> callExperiment(Stimulus.Kind.ACTION, move.index(), MessageTable.NONE);
            case STRIKE -> strike(move.index());
            case HEAL -> {
                state.healed |= 1 << move.index();
                narrate(told -> told.healed((Fault.Partition) model.faults.get(move.index())));
            }
            case TICK -> {
                Pending timer = state.takeDue(move.index() - state.firstTimer());
                state.enqueue(timer.withTicks(timer.ticks() - 1));
                narrate(Narrator::tick);
            }
        }
        return settle();
    }

    /** A timer that such a move causes is later than those before it, as a lease needs, however soon the move comes. */
    private boolean takesTime(Move move) {
        return switch (move.kind()) {
            case RUN_OUT, TICK -> false;
            case ARRIVE -> !state.pending.get(move.index()).isMessageToSelf();
            case LOSE, ACT, STRIKE, HEAL -> true;
        };
    }

    /** What the checker would say if the run ended here. The state stays as it is. */
    @Nullable
    Violation judge(Stimulus.Kind ending) {
        int before = state.locals[EXPERIMENT];
        callExperiment(ending, 0, MessageTable.NONE);
        state.locals[EXPERIMENT] = before;
        return violation;
    }

    private @Nullable Violation settle() {
        do {
            while (!orders.isEmpty() && isGoingOn()) {
                obey(orders.remove());
            }
            if (state.pending.isEmpty() && isGoingOn()) {
                callExperiment(Stimulus.Kind.QUIET, 0, MessageTable.NONE);
            }
        } while (!orders.isEmpty() && isGoingOn());
        state.endInstant();
        model.normalise(state);
        return violation;
    }

    private boolean isGoingOn() {
        return violation == null && !state.stopped;
    }

    private void obey(Reaction order) {
        switch (order.kind()) {
            case CRASH -> crash(order.subject());
            case RECOVER -> recover(order.subject());
            default -> callNode(order.subject(), Stimulus.Kind.COMMAND, 0, order.message());
        }
    }

    private void arrive(Pending due) {
        boolean local = !due.isMessage() || due.from() == due.to();
        Observer.Fate fate = local || model.reaches(state, due.from(), due.to())
                ? Observer.Fate.DELIVERED
                : model.isCut(state, due.from(), due.to()) ? Observer.Fate.CUT_OFF : Observer.Fate.RECEIVER_DEAD;
        narrate(told -> told.arrived(due, fate));
        if (fate == Observer.Fate.DELIVERED) {
            Stimulus.Kind call = switch (due.kind()) {
                case MESSAGE, RETURNABLE_MESSAGE -> Stimulus.Kind.RECEIVE;
                case COMMAND, COMMAND_AFTER_BACK_OFF -> Stimulus.Kind.COMMAND;
                case TIMER -> Stimulus.Kind.TIMEOUT;
                case SUSPICION -> Stimulus.Kind.SUSPECT;
                case RETURN -> Stimulus.Kind.RETURNED;
            };
            callNode(due.to(), call, due.from(), due.message());
        } else if (due.kind() == Pending.Kind.RETURNABLE_MESSAGE) {
            setTimer(Pending.Kind.RETURN, due.to(), due.from(), due.message(), Simulator.HOPS_TO_NOTICE);
        }
    }

    private void strike(int index) {
        state.struck |= 1 << index;
        switch (model.faults.get(index)) {
            case Fault.Crash crash -> crash(crash.node());
            case Fault.Recovery recovery -> recover(recovery.node());
            case Fault.Partition partition -> {
                narrate(told -> told.partitioned(partition));
                noticeTheUnreachable();
            }
        }
    }

    /** What it has sent still arrives, but nothing that was meant for it within its host. */
    private void crash(int node) {
        if (state.isAlive(node)) {
            state.locals[node] = Automaton.UNBORN;
            state.watched[node] = 0;
            removeIf(each -> each.to() == node && (!each.isMessage() || each.from() == node));
            state.pending.replaceAll(each -> each.isMessage() && each.from() == node
                    ? new Pending(Pending.Kind.MESSAGE, node, each.to(), each.message(), each.ticks())
                    : each);
            narrate(told -> told.crashed(node));
            callExperiment(Stimulus.Kind.CRASHED, node, MessageTable.NONE);
            noticeTheUnreachable();
        }
    }

    private void recover(int node) {
        if (!state.isAlive(node)) {
            List<Reaction> first =
                    model.call(state, node, new Stimulus(Stimulus.Kind.RECOVER, 0, MessageTable.NONE, 0));
            narrate(told -> told.recovered(node));
            callExperiment(Stimulus.Kind.RECOVERED, node, MessageTable.NONE);
            follow(node, first);
        }
    }

    private void noticeTheUnreachable() {
        for (int watcher = 1; watcher <= model.nodes; watcher++) {
            for (int other = 1; other <= model.nodes; other++) {
                if (SystemModel.has(state.watched[watcher], other)) {
                    watch(watcher, other);
                }
            }
        }
    }

    private void watch(int watcher, int other) {
        if (model.reaches(state, watcher, other)) {
            state.watched[watcher] |= 1 << other;
        } else {
            state.watched[watcher] &= ~(1 << other);
            setTimer(Pending.Kind.SUSPICION, other, watcher, MessageTable.NONE, Simulator.HOPS_TO_NOTICE);
        }
    }

    private void setTimer(Pending.Kind kind, int about, int node, int message, int hops) {
        var timer = new Pending(kind, about, node, message, model.bounded ? Math.max(hops - 1, 0) : 0);
        if (!model.bounded) {
            state.pending.add(timer);
        } else if (hops > 0) {
            state.enqueue(timer);
            state.justSet++;
        } else {
            state.timers().addFirst(timer.withTied(true));
            state.pending.replaceAll(
                    each -> each.isMessage() && each.from() != each.to() ? each.withTicks(each.ticks() + 1) : each);
        }
    }

    private Pending remove(int index) {
        int firstTimer = state.firstTimer();
        return index < firstTimer ? state.pending.remove(index) : state.removeTimer(index - firstTimer);
    }

    private void removeIf(Predicate<Pending> obsolete) {
        for (int index = state.pending.size() - 1; index >= 0; index--) {
            if (obsolete.test(state.pending.get(index))) {
                remove(index);
            }
        }
    }

    private void callNode(int node, Stimulus.Kind kind, int other, int message) {
        if (state.isAlive(node)) {
            follow(node, model.call(state, node, new Stimulus(kind, other, message, 0)));
        }
    }

    private void callExperiment(Stimulus.Kind kind, int subject, int message) {
        int alive = 0;
        for (int node = 1; node <= model.nodes; node++) {
            alive |= state.isAlive(node) ? 1 << node : 0;
        }
        follow(EXPERIMENT, model.call(state, EXPERIMENT, new Stimulus(kind, subject, message, alive)));
    }

    private void follow(int actor, List<Reaction> reactions) {
        for (int index = 0; index < reactions.size() && violation == null; index++) {
            follow(actor, reactions.get(index));
        }
    }

    private void follow(int actor, Reaction reaction) {
        int subject = reaction.subject();
        int message = reaction.message();
        narrate(told -> told.did(actor, reaction));
        switch (reaction.kind()) {
            case SEND -> send(Pending.Kind.MESSAGE, actor, subject, message);
            case SEND_OR_RETURN -> send(Pending.Kind.RETURNABLE_MESSAGE, actor, subject, message);
            case SET_TIMER -> {
                cancelTimer(actor);
                setTimer(Pending.Kind.TIMER, 0, actor, MessageTable.NONE, subject);
            }
            case CANCEL_TIMER -> cancelTimer(actor);
            case WATCH -> watch(actor, subject);
            case REPORT -> callExperiment(Stimulus.Kind.REPORTED, actor, message);
            case NOTE -> {}
            case TELL -> tell(Pending.Kind.COMMAND, subject, message);
            case TELL_AFTER_BACK_OFF -> tell(Pending.Kind.COMMAND_AFTER_BACK_OFF, subject, message);
            case TELL_AT_ONCE, CRASH, RECOVER -> orders.add(reaction);
            case ACTIONS -> state.actions = subject;
            case STOP -> state.stopped = true;
            case VIOLATE -> violation = reaction.violation();
        }
    }

    private void send(Pending.Kind kind, int from, int to, int message) {
        state.add(new Pending(
                kind,
                from,
                to,
                message,
                from == to || !model.bounded ? 0 : state.timers().size() - state.justSet));
    }

    private void tell(Pending.Kind kind, int node, int command) {
        if (state.isAlive(node)) {
            state.add(new Pending(kind, 0, node, command, 0));
        }
    }

    private void cancelTimer(int node) {
        removeIf(each -> each.kind() == Pending.Kind.TIMER && each.to() == node);
    }

    private void narrate(Consumer<Narrator> event) {
        if (narrator != null) {
            event.accept(narrator);
        }
    }
}
