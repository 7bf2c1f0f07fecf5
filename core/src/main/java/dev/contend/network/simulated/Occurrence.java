package dev.contend.network.simulated;

/** Anything on the {@link Agenda} but a plain message or command. It is a class, which is quicker to tell from those. */
abstract class Occurrence {
    /** Returns false if it had been called off. */
    abstract boolean happen();
}
