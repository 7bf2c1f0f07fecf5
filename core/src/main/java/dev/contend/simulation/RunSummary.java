package dev.contend.simulation;

import java.util.List;
import java.util.SortedMap;

/**
 * What a network counted in one run.
 *
 * @param sent messages between two different nodes, by type, whether or not they arrived
 * @param notices what the network told nodes about dead ones, which is counted apart
 * @param time when the last thing happened
 * @param violations the first {@value #MOST_VIOLATIONS} at most
 */
public record RunSummary(
        SortedMap<String, Long> sent,
        long delivered,
        long notices,
        long time,
        EndReason ending,
        List<Violation> violations) {
    /** After a first violation the rest are mostly its consequences, and they must not fill the memory. */
    public static final int MOST_VIOLATIONS = 10;

    public long messages() {
        return sent.values().stream().mapToLong(Long::longValue).sum();
    }
}
