package dev.contend.simulation.search;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known so far of one node, or of the experiment, as a state machine. Each has far fewer states than all of them
 * together, so nearly every step of a search is a look-up here, and runs none of the algorithm's code.
 *
 * <p>No object is ever copied. A new transition is found by giving a new instance the calls that first led to the state.
 */
final class Automaton {
    /** The state before the first call, which for a node also means dead. */
    static final int UNBORN = 0;

    /** Roughly, with its share of the maps. */
    private static final int BYTES_PER_TRANSITION = 400;

    record Transition(int target, List<Reaction> reactions) {}

    private record LocalState(
            ByteBuffer fingerprint, int parent, @Nullable Stimulus cause, Map<Stimulus, Transition> known) {}

    private record Trial(ByteBuffer fingerprint, List<Reaction> reactions) {}

    private final String name;
    private final Supplier<Participant> instances;

    /** Null for the experiment, whose code is not under test. */
    private final @Nullable StaticFields statics;

    private final List<LocalState> states = new ArrayList<>();
    private final Map<ByteBuffer, Integer> numbers = new HashMap<>();
    private long transitions;

    Automaton(String name, Supplier<Participant> instances, @Nullable StaticFields statics) {
        this.name = name;
        this.instances = instances;
        this.statics = statics;
        states.add(new LocalState(ByteBuffer.allocate(0), UNBORN, null, new HashMap<>()));
    }

    Transition step(int state, Stimulus stimulus) {
        Map<Stimulus, Transition> known = states.get(state).known();
        Transition transition = known.get(stimulus);
        if (transition == null) {
            transition = discover(state, stimulus);
            known.put(stimulus, transition);
            transitions++;
        }
        return transition;
    }

    long bytes() {
        return transitions * BYTES_PER_TRANSITION;
    }

    private Transition discover(int state, Stimulus stimulus) {
        Trial trial = attempt(state, stimulus);
        if (statics != null) {
            statics.requireUnchanged();
            if (!trial.equals(attempt(state, stimulus))) {
                throw differs();
            }
        }
        int target = numbers.computeIfAbsent(trial.fingerprint(), fingerprint -> {
            states.add(new LocalState(fingerprint, state, stimulus, new HashMap<>()));
            return states.size() - 1;
        });
        return new Transition(target, trial.reactions());
    }

    private Trial attempt(int state, Stimulus stimulus) {
        Deque<Stimulus> history = new ArrayDeque<>();
        for (LocalState past = states.get(state); past.cause() != null; past = states.get(past.parent())) {
            history.push(past.cause());
        }
        Participant instance = instances.get();
        try {
            history.forEach(instance::replay);
        } catch (RuntimeException _) {
            throw differs();
        }
        if (statics != null) {
            ByteBuffer reached = Fingerprint.of(instance, statics::watch);
            if (state != UNBORN && !reached.equals(states.get(state).fingerprint())) {
                throw differs();
            }
        }
        List<Reaction> reactions = instance.react(stimulus);
        return new Trial(Fingerprint.of(instance), reactions);
    }

    private AlgorithmException differs() {
        return AlgorithmException.notDeterministic(
                name + " behaved differently when it was given the same calls again");
    }
}
