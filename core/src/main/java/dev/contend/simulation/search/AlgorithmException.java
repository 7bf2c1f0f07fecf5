package dev.contend.simulation.search;

/** A class of nodes breaks the rules of {@link dev.contend.protocol.Node}, so that nothing can be said about its runs. */
public final class AlgorithmException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AlgorithmException(String message) {
        super(message);
    }

    public AlgorithmException(String message, Throwable cause) {
        super(message, cause);
    }

    /** {@code what} is a sentence without its full stop. */
    public static AlgorithmException notDeterministic(String what) {
        return new AlgorithmException(
                what
                        + ".\nA node must be deterministic: no random numbers, clocks, threads, static fields that change, or identity hash codes.");
    }
}
