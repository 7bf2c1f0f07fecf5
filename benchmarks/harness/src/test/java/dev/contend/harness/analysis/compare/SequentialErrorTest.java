package dev.contend.harness.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Looks after every pair from the third on, as {@code check} does, with no threshold to hide a false alarm. */
class SequentialErrorTest {
    private static final int TRIALS = 2000;

    /** What one benchmark of four is held to. */
    private static final double LEVEL = ResultComparator.FALSE_ALARMS / 4;

    private static double shareEverSignificant(double slowdown, double noise, int mostPairs, double level) {
        var random = new Random(11);
        int significant = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            var base = new ArrayList<ForkScore>();
            var candidate = new ArrayList<ForkScore>();
            for (int pair = 1; pair <= mostPairs; pair++) {
                double machine = Math.exp(0.2 * random.nextGaussian());
                base.add(new ForkScore(machine, List.of(), ForkScore.SHARED_HEAT + pair));
                candidate.add(new ForkScore(
                        machine * slowdown * Math.exp(noise * random.nextGaussian()),
                        List.of(),
                        ForkScore.SHARED_HEAT + pair));
                if (pair >= 3 && new Evidence(metric(base), metric(candidate), 1, 0).chanceOf(1) <= level) {
                    significant++;
                    break;
                }
            }
        }
        return (double) significant / TRIALS;
    }

    private static Metric metric(List<ForkScore> forks) {
        return new Metric(Metric.PRIMARY, "ns/op", Direction.LOWER, Estimate.withoutInterval(1), forks);
    }

    @Test
    void lookingUpToTheLimitKeepsTheLevelWhichUncorrectedLooksWouldNot() {
        assertThat(shareEverSignificant(1, 0.1, RepeatedLooks.MOST, LEVEL)).isLessThanOrEqualTo(LEVEL);
        assertThat(shareEverSignificant(1, 0.1, RepeatedLooks.MOST, 20 * LEVEL)).isGreaterThan(3 * LEVEL);
    }

    @Test
    void pairingFindsWhatTheMachinesSwingsWouldHide() {
        assertThat(shareEverSignificant(1.1, 0.04, 10, LEVEL)).isGreaterThan(0.95);
    }
}
