package dev.contend.harness.model;

import java.util.List;

/**
 * A like-for-like comparison that a suite wants summed up: one contender against whichever of its peers is the best in
 * each case.
 *
 * @param benchmarks the full names of the benchmarks whose cases count
 */
public record Matchup(String contender, List<String> peers, List<String> benchmarks) {
    public Matchup {
        peers = List.copyOf(peers);
        benchmarks = List.copyOf(benchmarks);
    }
}
