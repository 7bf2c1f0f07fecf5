package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.CpuUsage;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import org.junit.jupiter.api.Test;

class DisturbanceTest {
    private static final long MS = 1_000_000;

    /** A turn of 100 ms on two cores. Each thread has two figures: the milliseconds that it ran, and that it waited. */
    static Disturbance turn(long idle, long stolen, long... threads) {
        var times = new HashMap<Integer, CpuUsage.ThreadTime>();
        long own = 0;
        for (int i = 0; i < threads.length; i += 2) {
            times.put(1 + i / 2, new CpuUsage.ThreadTime(threads[i] * MS, threads[i + 1] * MS));
            own += threads[i] * MS;
        }
        return Disturbance.of(new CpuUsage(100 * MS, times, own, idle * MS, stolen * MS), 3, 2, Duration.ofMillis(100));
    }

    @Test
    void aTurnIsSpoiltByWhatTheMachineDid() {
        assertThat(turn(100, 0, 50, 50, 50, 50).spoils(false))
                .as("both workers on one core")
                .isTrue();
        assertThat(turn(0, 0, 100, 0, 80, 20).spoils(false))
                .as("another process")
                .isTrue();
        assertThat(turn(0, 20, 100, 0, 80, 0).spoils(false))
                .as("the hypervisor")
                .isTrue();
        assertThat(turn(0, 0, 35, 65, 35, 65, 0, 0, 35, 65, 35, 65).spoils(false))
                .as("another process among many workers")
                .isTrue();
        assertThat(turn(0, 0, 85, 15, 100, 0, 15, 0).spoils(false))
                .as("the thread that times them")
                .isTrue();
    }

    @Test
    void whatAContenderDoesToItselfStays() {
        assertThat(turn(160, 0, 20, 0, 20, 0).spoils(true)).as("a stall").isFalse();
        assertThat(turn(0, 0, 60, 3, 60, 3, 0, 0, 40, 1, 40, 1).spoils(true))
                .as("a collection")
                .isFalse();
        assertThat(turn(0, 0, 67, 33, 67, 33, 0, 0, 66, 34).spoils(false))
                .as("a background thread")
                .isFalse();
        assertThat(turn(60, 0, 35, 40, 35, 40, 0, 0, 35, 40, 35, 40).spoils(false))
                .as("many workers that stall")
                .isFalse();
    }

    @Test
    void aMachineIsBusyWhenOthersTakeATenthOfItOverManyTurns() {
        assertThat(Disturbance.isBusy(Collections.nCopies(20, turn(0, 0, 100, 0, 70, 30))))
                .isTrue();
        assertThat(Disturbance.isBusy(Collections.nCopies(20, turn(100, 0, 50, 50, 50, 50))))
                .isFalse();
    }
}
