package dev.contend.suites.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundsTest {
    @Test
    void aTurnOfNoTimeStillHasOneCheckedRound() {
        var checks = new AtomicInteger();
        var rounds = new Rounds(0, 7, checks::incrementAndGet);

        assertThat(rounds.next()).isTrue();
        assertThat(checks).hasValue(0);
        assertThat(rounds.next()).isFalse();
        assertThat(checks).hasValue(1);
        assertThat(rounds.operations()).isEqualTo(7);
    }

    @Test
    void everyRoundIsCountedAndCheckedWithTheClockStopped() {
        var checks = new AtomicInteger();
        var checking = new AtomicLong();
        var rounds = new Rounds(2_000_000, 3, () -> {
            checking.addAndGet(-System.nanoTime());
            checks.incrementAndGet();
            LockSupport.parkNanos(100_000);
            checking.addAndGet(System.nanoTime());
        });
        int run = 0;
        long start = System.nanoTime();
        while (rounds.next()) {
            run++;
        }
        long elapsed = System.nanoTime() - start;

        assertThat(elapsed).isGreaterThanOrEqualTo(2_000_000);
        assertThat(checks).hasValue(run);
        assertThat(rounds.operations()).isEqualTo(3L * run);
        assertThat(rounds.nanos()).isBetween(0L, elapsed - checking.get());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void theRollCallFindsAMemberThatDidNotRunOnce(int times) {
        var ranOnce = new RanOnceCheck(2);
        ranOnce.answer(0);
        ranOnce.answer(1);
        ranOnce.endRound();
        ranOnce.answer(0);
        IntStream.range(0, times).forEach(_ -> ranOnce.answer(1));

        assertThatThrownBy(ranOnce::endRound).hasMessageContaining("member 1 of 2 had run " + times + " times");
    }
}
