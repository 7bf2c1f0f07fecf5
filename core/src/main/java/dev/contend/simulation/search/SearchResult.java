package dev.contend.simulation.search;

import java.util.Optional;

/**
 * How far a search got, and what it found.
 *
 * @param states the distinct ones that it has reached
 * @param depth the moves that the farthest of them takes
 * @param limit the one that ended it early, in words
 */
public record SearchResult(
        long states, long transitions, int depth, Optional<String> limit, Optional<Counterexample> counterexample) {
    /** Whether it covered every state and found nothing. */
    public boolean passed() {
        return limit.isEmpty() && counterexample.isEmpty();
    }
}
