package dev.contend.fiber;

/** Thrown from the wait of every fiber in a group that cannot go on. The message says who waits for what. */
public final class StuckException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StuckException(String report) {
        super(report);
    }
}
