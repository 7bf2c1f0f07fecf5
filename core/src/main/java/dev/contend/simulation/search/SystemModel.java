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
 * <p>Where delays are bounded, a message takes up to one hop and a timer a whole number of them. Then all that matters of time
 * is each timer's whole hops and the order of the fractions, as in the regions of Alur and Dill ("A theory of timed automata",
 * 1994). A timer <em>ticks</em> once a hop, and the timers stand in a queue by their next tick: the first ticks, and runs out or
 * goes to the back. A message must arrive before any timer has ticked twice since it was sent, or one that was set with it or later
 * has ticked at all. So it needs only a count of the ticks that may come first. Without timers, time plays no part.
 *
 * <p>Timers that join the queue at one instant are <em>tied</em>: they have the same fraction, and run out in any order.
 */
final class SystemModel {
    private static final Comparator<Pending> CONTENTS = Comparator.comparingInt(Pending::message)
            .thenComparingInt(Pending::ticks)
            .thenComparingInt(Pending::to)
            .thenComparingInt(Pending::from);

    final int nodes;
    final List<Fault> faults;
    final MessageTable messages = new MessageTable();
    final boolean bounded;
    private final boolean reorders;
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
        automata.add(new Automaton("The workload", () -> new ExperimentParticipant(messages, experiments.get()), null));
        var statics = new StaticFields();
        IntStream.rangeClosed(1, nodes)
                .forEach(id -> automata.add(
                        new Automaton("Node " + id, () -> new NodeParticipant(messages, maker, id), statics)));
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
        boolean busy = state.pending.stream().anyMatch(each -> each.kind() != Pending.Kind.COMMAND_AFTER_BACK_OFF);
        int untimed = bounded ? state.firstTimer() : state.pending.size();
        for (int index = 0; index < untimed; index++) {
            Pending each = state.pending.get(index);
            Pending before = index == 0 ? null : state.pending.get(index - 1);
            boolean next =
                    before == null || before.queue() != each.queue() || (isUnordered(each) && !before.equals(each));
            if (next && (each.kind() != Pending.Kind.COMMAND_AFTER_BACK_OFF || !busy)) {
                moves.add(new Move(Move.Kind.ARRIVE, index, false));
                if (loses && each.isMessage() && each.from() != each.to() && reaches(state, each.from(), each.to())) {
                    moves.add(new Move(Move.Kind.LOSE, index, true));
                }
            }
        }
        addTimers(state, untimed, moves);
        for (int index = 0; index < state.actions; index++) {
            moves.add(new Move(Move.Kind.ACT, index, true));
        }
        addFaults(state, moves);
        return moves;
    }

    /** Of tied timers that only tick, the order makes no difference, so only the first gets a move. */
    private static void addTimers(GlobalState state, int first, List<Move> moves) {
        int mayPrecedeMessages = Integer.MAX_VALUE;
        for (Pending each : state.pending) {
            mayPrecedeMessages = each.isMessage() ? Math.min(mayPrecedeMessages, each.ticks()) : mayPrecedeMessages;
        }
        boolean due = true;
        boolean ticking = false;
        for (int index = first; index < state.pending.size(); index++) {
            Pending timer = state.pending.get(index);
            due &= (index == first || timer.tied()) && index - first < mayPrecedeMessages;
            if (due && timer.ticks() == 0) {
                moves.add(new Move(Move.Kind.RUN_OUT, index, false));
                continue;
            }
            // Only the latest moment of a return is promised.
            if (timer.kind() == Pending.Kind.RETURN) {
                moves.add(new Move(Move.Kind.ARRIVE, index, false));
            }
            if (due && !ticking) {
                ticking = true;
                moves.add(new Move(Move.Kind.TICK, index, false));
            }
        }
    }

    private boolean isUnordered(Pending pending) {
        return pending.isTimed() ? !bounded : reorders && pending.isMessage() && pending.from() != pending.to();
    }

    /** Gives equal states equal lists. The sort is stable, and so keeps the order within a queue. */
    void normalise(GlobalState state) {
        state.pending.sort((one, other) -> {
            int order = Integer.compare(one.queue(), other.queue());
            if (order != 0 || !isUnordered(one)) {
                return order;
            }
            return CONTENTS.compare(one, other);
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
