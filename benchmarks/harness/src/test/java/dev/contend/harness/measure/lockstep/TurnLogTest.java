package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.contend.harness.measure.fork.DistanceGauge;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

class TurnLogTest {
    /** A letter for each turn of each fork: n or f for a valid one by its distance, x or o for a near one that is spoilt. */
    private static List<TurnLog.Selection> ofFirst(int threads, String... forks) {
        var log = new TurnLog(forks.length, threads);
        for (int fork = 0; fork < forks.length; fork++) {
            for (int number = 0; number < forks[fork].length(); number++) {
                char kind = forks[fork].charAt(number);
                Disturbance disturbance = switch (kind) {
                    case 'x' -> DisturbanceTest.turn(0, 0, 50, 50, 50, 50);
                    case 'o' -> DisturbanceTest.turn(100, 0, 50, 50, 50, 50);
                    default -> DisturbanceTest.turn(0, 0, 100, 0, 100, 0);
                };
                var trip = kind == 'f'
                        ? new DistanceGauge.Trip(Distance.FAR, 200)
                        : new DistanceGauge.Trip(Distance.NEAR, 40);
                log.add(fork, new TurnLog.Turn(number, disturbance, trip));
            }
        }
        return log.select(0, 2);
    }

    @Test
    void keepsDistancesApartAndLeavesOutSpoiltTurns() {
        assertThat(ofFirst(2, "nxnoff", "nnff"))
                .extracting(TurnLog.Selection::distance, TurnLog.Selection::numbers)
                .containsExactly(tuple(Distance.NEAR, List.of(0, 2)), tuple(Distance.FAR, List.of(4, 5)));
    }

    @Test
    void aDistanceCountsOnlyIfEveryRivalHasIt() {
        assertThat(ofFirst(2, "nnff", "nnnf"))
                .extracting(TurnLog.Selection::distance)
                .containsExactly(Distance.NEAR);
        assertThat(ofFirst(2, "nnnf", "nfff").getFirst().warnings()).containsExactly(TurnLog.MOVED);
    }

    @Test
    void aBusyMachineIsNamed() {
        assertThat(ofFirst(2, "xxxxn", "nnxxx").getFirst().warnings()).containsExactly(Result.DISTURBED);
        assertThat(ofFirst(1, "xxxxn").getFirst().warnings()).containsExactly(TurnLog.SLOWED);
    }

    @Test
    void workersThatAlwaysShareACoreOfAQuietMachineAreScoredAsTheyAre() {
        TurnLog.Selection selection = ofFirst(2, "oooooooon", "nnnn").getFirst();

        assertThat(selection.turns()).hasSize(9);
        assertThat(selection.warnings()).isEmpty();
    }
}
