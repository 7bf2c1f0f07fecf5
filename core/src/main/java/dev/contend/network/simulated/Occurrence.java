package dev.contend.network.simulated;

import org.jspecify.annotations.Nullable;

/** Something that is due at a time. It is its own link in the {@link Agenda}. */
abstract class Occurrence {
    long due;

    @Nullable
    Occurrence next;

    /** Returns false if it had been called off. */
    abstract boolean happen();
}
