package dev.contend.harness.measure.impact;

/**
 * Whether a change can affect one benchmark.
 *
 * @param reason for people; empty if it cannot
 */
public record Impact(Level level, String reason) {
    public static final Impact NONE = new Impact(Level.NONE, "");

    /** The likeliest first. */
    public enum Level {
        /** It can run something that differs. */
        CHANGED,
        /** That cannot be ruled out. */
        DOUBTED,
        /** The same, until a {@link ClassLoadProbe} has shown what its set-up loads. */
        UNPROBED,
        NONE
    }
}
