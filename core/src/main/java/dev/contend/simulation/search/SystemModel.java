package dev.contend.simulation.search;

import dev.contend.protocol.Assumption;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The system under search: its automata, and the rules for what may happen next.
 *
 * <p>Where delays are bounded, time passes in whole hops, which reaches the same orders of events as finer time does, but
 * for near ties (Henzinger, Manna and Pnueli, "What good are digital clocks?", 1992). A message arrives within the next hop,
 * and a timer runs out after the messages that are due with it. Without a timer, time does not matter and stands still.
 */
final class SystemModel {
    final int nodes;
    final List<Fault> faults;
    final MessageTable messages = new MessageTable();
    final boolean bounded;
    final boolean reorders;
    private final boolean loses;

    /** By id. The experiment's is at 0. */
    private final List<Automaton> automata = new ArrayList<>();

    SystemModel(Supplier<? extends Experiment> experiments, NetworkConditions conditions) {
        Experiment maker = experiments.get();
        nodes = maker.nodes();
        conditions.checkFor(nodes);
        faults = conditions.faults().stream()
                .sorted(Comparator.comparingLong(Fault::time))
                .toList();
        if (nodes > ExhaustiveSearch.MOST_NODES || faults.size() >= Integer.SIZE) {
            throw new IllegalArgumentException("A search takes at most " + ExhaustiveSearch.MOST_NODES + " nodes and "
                    + (Integer.SIZE - 1) + " faults, and seldom ends with more than 4 nodes");
        }
        bounded = !conditions.broken().contains(Assumption.BOUNDED_DELAY);
        reorders = conditions.reorder();
        loses = conditions.loss() > 0;
        automata.add(new Automaton(
                "The workload", () -> new ExperimentParticipant(messages, experiments.get()), messages, null));
        var statics = new StaticFields();
        IntStream.rangeClosed(1, nodes)
                .forEach(id -> automata.add(new Automaton(
                        "Node " + id, () -> new NodeParticipant(messages, maker, id), messages, statics)));
    }

    /** Makes the call, and moves the state's node or experiment on. */
    List<Reaction> call(GlobalState state, int id, Stimulus stimulus) {
        Automaton.Transition transition = automata.get(id).step(state.locals[id], stimulus);
        state.locals[id] = transition.target();
        return transition.reactions();
    }

    long bytes() {
        return automata.stream().mapToLong(Automaton::bytes).sum();
    }

    List<Move> moves(GlobalState state) {
        List<Move> moves = new ArrayList<>();
        if (state.stopped) {
            return moves;
        }
        boolean overdue = false;
        boolean timing = false;
        boolean ringing = false;
        boolean busy = state.actions > 0;
        for (Pending each : state.pending) {
            overdue |= bounded && each.isMessage() && each.hops() == 0;
            timing |= bounded && each.isTimed();
            ringing |= each.isTimed() && each.hops() == 0;
            busy |= each.kind() != Pending.Kind.COMMAND_AFTER_BACK_OFF;
        }
        for (int index = 0; index < state.pending.size(); index++) {
            Pending each = state.pending.get(index);
            Pending before = index == 0 ? null : state.pending.get(index - 1);
            boolean overtakes = each.isTimed() ? !bounded : isUnordered(each);
            boolean next = before == null || before.queue() != each.queue() || (overtakes && !before.equals(each));
            boolean due = each.isTimed()
                    ? each.hops() == 0 && !overdue
                    : each.kind() != Pending.Kind.COMMAND_AFTER_BACK_OFF || !busy;
            if (next && due) {
                moves.add(new Move(Move.Kind.ARRIVE, index, false));
                if (loses && each.isMessage() && each.from() != each.to() && reaches(state, each.from(), each.to())) {
                    moves.add(new Move(Move.Kind.LOSE, index, true));
                }
            }
        }
        for (int index = 0; index < state.actions; index++) {
            moves.add(new Move(Move.Kind.ACT, index, false));
        }
        if (timing && !overdue && !ringing) {
            moves.add(new Move(Move.Kind.HOP, 0, false));
        }
        addFaults(state, moves);
        return moves;
    }

    private boolean isUnordered(Pending pending) {
        return reorders && pending.isMessage() && pending.from() != pending.to();
    }

    /** Gives equal states equal lists. The sort is stable, and so keeps the order within a queue. */
    void normalise(GlobalState state) {
        state.pending.sort((one, other) -> {
            int order = Long.compare(one.queue(), other.queue());
            if (order != 0 || !isUnordered(one)) {
                return order;
            }
            return one.message() != other.message() ? one.message() - other.message() : one.hops() - other.hops();
        });
    }

    /** A node's crashes and recoveries keep their order. What has broken is sure to mend, if the conditions say so. */
    private void addFaults(GlobalState state, List<Move> moves) {
        int heldUp = 0;
        for (int index = 0; index < faults.size(); index++) {
            Fault fault = faults.get(index);
            int node = switch (fault) {
                case Fault.Crash crash -> 1 << crash.node();
                case Fault.Recovery recovery -> 1 << recovery.node();
                case Fault.Partition _ -> 0;
            };
            if (!has(state.struck, index)) {
                if ((heldUp & node) == 0) {
                    moves.add(new Move(Move.Kind.STRIKE, index, !(fault instanceof Fault.Recovery)));
                }
                heldUp |= node;
            } else if (fault instanceof Fault.Partition partition
                    && partition.healed() != Fault.NEVER
                    && !has(state.healed, index)) {
                moves.add(new Move(Move.Kind.HEAL, index, false));
            }
        }
    }

    boolean reaches(GlobalState state, int from, int to) {
        return state.isAlive(to) && !isCut(state, from, to);
    }

    boolean isCut(GlobalState state, int from, int to) {
        for (int index = 0; index < faults.size(); index++) {
            if (has(state.struck & ~state.healed, index)
                    && faults.get(index) instanceof Fault.Partition partition
                    && partition.side().contains(from) != partition.side().contains(to)) {
                return true;
            }
        }
        return false;
    }

    static boolean has(int bits, int index) {
        return (bits & (1 << index)) != 0;
    }
}
