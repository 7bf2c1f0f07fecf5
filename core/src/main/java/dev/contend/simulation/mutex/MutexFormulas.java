package dev.contend.simulation.mutex;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.Formula;
import java.util.Optional;
import java.util.stream.IntStream;

/** The messages for each entry that theory gives. Nothing here looks at an algorithm's code or at a run. */
final class MutexFormulas {
    private MutexFormulas() {}

    static Optional<Formula> of(Algorithm any, int n, MutexLoad load) {
        if (!(any instanceof MutexAlgorithm algorithm)) {
            return any.hasCoordinator() ? Optional.of(central(n, load)) : Optional.empty();
        }
        boolean low = load instanceof MutexLoad.Low;
        boolean high = load instanceof MutexLoad.High;
        return Optional.ofNullable(
                switch (algorithm) {
                    case CENTRAL -> central(n, load);
                    case RICART_AGRAWALA -> new Formula("2(N-1)", 2.0 * (n - 1), true);
                    case LAMPORT -> new Formula("3(N-1)", 3.0 * (n - 1), true);
                    case TOKEN_RING -> high ? new Formula("1", 1, true) : null;
                    case MAEKAWA -> low ? maekawa(n) : null;
                    case SUZUKI_KASAMI ->
                        low
                                ? new Formula("N, or 0 for the holder", n - 1, false)
                                : high ? new Formula("N", n, false) : null;
                    case RAYMOND ->
                        low
                                ? new Formula("twice the mean distance", 2 * meanDistance(n), false)
                                : high ? new Formula("4(N-1)/N", 4.0 * (n - 1) / n, false) : null;
                    case NAIMI_TREHEL ->
                        low
                                ? new Formula(
                                        "H(N-1)",
                                        IntStream.range(1, n)
                                                .mapToDouble(k -> 1.0 / k)
                                                .sum(),
                                        false)
                                : null;
                    default -> null;
                });
    }

    /** Only a script has the coordinator ask, which it does without a message. */
    private static Formula central(int n, MutexLoad load) {
        long own = load instanceof MutexLoad.Script script
                ? script.requests().stream()
                        .filter(request -> request.node() == n)
                        .count()
                : 0;
        return own == 0
                ? new Formula("3", 3, true)
                : new Formula(
                        "3, or 0 for node N", 3.0 * (double) (load.entries() - own) / (double) load.entries(), true);
    }

    /** In a grid with a short last row the quorums differ in size, and K is their mean. */
    private static Formula maekawa(int n) {
        int width = (int) Math.ceil(Math.sqrt(n));
        int fullRows = n / width;
        int rest = n % width;
        double inRows = (double) fullRows * width * width + (double) rest * rest;
        double inColumns = rest * Math.pow(fullRows + 1, 2) + (width - rest) * Math.pow(fullRows, 2);
        double quorum = (inRows + inColumns) / n - 1;
        return new Formula("3(K-1)", 3 * (quorum - 1), rest == 0);
    }

    /** Between two nodes of the binary tree, each chosen at random. An edge lies between a subtree and all the rest. */
    private static double meanDistance(int n) {
        int[] below = new int[n + 1];
        double sum = 0;
        for (int node = n; node > 1; node--) {
            int size = below[node] + 1;
            below[node / 2] += size;
            sum += 2.0 * size * (n - size);
        }
        return sum / n / n;
    }
}
