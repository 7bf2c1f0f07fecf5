package dev.contend.simulation.search;

import dev.contend.protocol.Message;
import dev.contend.simulation.Network;
import dev.contend.simulation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A live node or experiment, with the network that it sees. That only records what it is asked to do. */
abstract class Participant {
    final transient MessageTable messages;

    /** Null while earlier calls are being replayed. What a constructor does counts with the first call. */
    private transient @Nullable List<Reaction> reactions = new ArrayList<>();

    Participant(MessageTable messages) {
        this.messages = messages;
    }

    abstract void call(Stimulus stimulus);

    final void replay(Stimulus earlier) {
        reactions = null;
        call(earlier);
    }

    /** Throws {@link AlgorithmException} if the calls so far have broken a rule. */
    void verify() {}

    final List<Reaction> react(Stimulus stimulus) {
        List<Reaction> recorded = reactions == null ? new ArrayList<>() : reactions;
        reactions = recorded;
        try {
            call(stimulus);
        } catch (AlgorithmException refusal) {
            throw refusal;
        } catch (RuntimeException thrown) {
            if (stimulus.kind() == Stimulus.Kind.BEGIN) {
                throw thrown;
            }
            violated(Network.HANDLING, thrown.toString());
        }
        verify();
        return List.copyOf(recorded);
    }

    final void record(Reaction.Kind kind, int subject) {
        if (reactions != null) {
            reactions.add(new Reaction(kind, subject, MessageTable.NONE, null));
        }
    }

    final void record(Reaction.Kind kind, int subject, Message message) {
        if (reactions != null) {
            reactions.add(new Reaction(
                    kind, subject, messages.numberOf(Objects.requireNonNull(message, "The message is null")), null));
        }
    }

    public final void violated(String property, String details) {
        if (reactions != null) {
            reactions.add(
                    new Reaction(Reaction.Kind.VIOLATE, 0, MessageTable.NONE, new Violation(property, 0, details)));
        }
    }
}
