package dev.contend.simulation.election;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.simulation.Formula;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The messages sent in one election, by theory. Nothing here looks at an algorithm's code or at a run's counts. */
final class ElectionFormulas {
    private ElectionFormulas() {}

    /** For live starters that start together, and nodes that are dead throughout. */
    static Optional<Formula> of(Algorithm any, int n, List<Integer> starters, List<Integer> dead) {
        if (!(any instanceof ElectionAlgorithm algorithm)) {
            return Optional.empty();
        }
        double above = n - Collections.min(starters);
        int count = starters.size();
        return Optional.ofNullable(
                switch (algorithm) {
                    case BULLY ->
                        dead.isEmpty()
                                ? new Formula("(N-k)(N-k+1) + N-1", above * (above + 1) + n - 1, true)
                                : dead.equals(List.of(n))
                                        ? new Formula("(N-k)^2 + N-1", above * above + n - 1, true)
                                        : null;
                    case RING_ELECTION ->
                        dead.size() == n - 1
                                ? new Formula("2(N-1)", 2.0 * (n - 1), true)
                                : new Formula(count == 1 ? "2N" : "2N for each starter", 2.0 * n * count, true);
                    case CHANG_ROBERTS ->
                        dead.isEmpty() && count == 1 ? new Formula("2N + d", 2.0 * n + above, true) : null;
                    default -> null;
                });
    }
}
