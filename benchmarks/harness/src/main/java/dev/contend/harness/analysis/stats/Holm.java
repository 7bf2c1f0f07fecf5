package dev.contend.harness.analysis.stats;

import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Holm's step-down procedure (1979): the chance of even one false alarm in a family of tests stays under its level. */
public final class Holm {
    private Holm() {}

    /** Which of the tests with these p-values are significant. */
    public static BitSet significant(double[] chances, double level) {
        var significant = new BitSet();
        int remaining = chances.length;
        for (int test : IntStream.range(0, chances.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> chances[i]))
                .toList()) {
            if (!(chances[test] <= level / remaining--)) {
                break;
            }
            significant.set(test);
        }
        return significant;
    }
}
