package dev.contend.harness.model;

/**
 * Why a fork has no score.
 *
 * @param cause one line
 * @param detail the stack trace, the thread dump of a hang, or the end of a crashed JVM's output
 */
public record ForkFailure(Kind kind, String cause, String detail) {
    public enum Kind {
        EXCEPTION,
        CRASH,
        HANG,
        /** The benchmark threw an {@link AssertionError}. */
        WRONG_RESULT
    }

    /** Whether the contender cannot be trusted in any other case either. */
    public boolean disqualifies() {
        return kind == Kind.HANG || kind == Kind.WRONG_RESULT;
    }
}
