package dev.contend.protocol;

import java.util.Locale;
import java.util.Set;

/** An algorithm as a whole, which makes its nodes. */
public interface Algorithm {
    /** Its name as a constant, such as {@code TOKEN_RING}. */
    String name();

    /** Its name on the command line, such as {@code token-ring}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A few words on how it works. */
    String description();

    /** The class of its nodes. That and its superclasses declare the messages, as nested records and enums. */
    Class<? extends Node> nodeType();

    Node newNode(Context context);

    /** Within these it keeps its promises. */
    Set<Assumption> assumptions();

    default int fewestNodes() {
        return 2;
    }

    /** Whether a node sends to many others at once, so that a run grows with the square of the nodes. */
    default boolean broadcasts() {
        return false;
    }

    /** Whether its messages go round even while nobody wants anything, so that its network never falls quiet. */
    default boolean circulates(int nodes) {
        return false;
    }

    /** Whether node N serves the others. */
    default boolean hasCoordinator() {
        return false;
    }

    default boolean toleratesCrashes() {
        return !assumptions().contains(Assumption.NO_CRASHES);
    }
}
