package dev.contend.simulation;

/** The simulator cannot finish a run, which says nothing about its algorithm. */
public final class RunTooLongException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RunTooLongException(String message) {
        super(message);
    }
}
