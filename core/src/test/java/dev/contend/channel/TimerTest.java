package dev.contend.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.internal.WaitCounter;
import dev.contend.testing.Garbage;
import dev.contend.testing.Threads;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimerTest {
    private static final Duration MOMENT = Duration.ofMillis(3);
    private static final Duration DAY = Duration.ofDays(1);

    @ParameterizedTest
    @EnumSource
    void ticksOnceAndNeverEarly(Threads threads) throws Exception {
        long began = System.nanoTime();
        Timer timer = Timer.after(MOMENT);
        threads.run(timer::await).join();
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(MOMENT.toNanos());
        assertThat(timer.tryAwait(MOMENT)).isFalse();
        assertThat(timer.cancel()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void eachPeriodicTickEndsOneWait(Threads threads) throws Exception {
        long began = System.nanoTime();
        Timer timer = Timer.every(MOMENT);
        var waiters =
                IntStream.range(0, 5).mapToObj(_ -> threads.run(timer::await)).toList();
        for (var waiter : waiters) {
            waiter.join();
        }
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(5 * MOMENT.toNanos());
    }

    @Test
    void missedTicksMergeIntoOne() throws Exception {
        Timer timer = Timer.every(Duration.ofMillis(1));
        Thread.sleep(50);
        long began = System.nanoTime();
        int ticks = 0;
        while (timer.tryAwait()) {
            ticks++;
        }
        assertThat(ticks).isBetween(1, 2 + (int) ((System.nanoTime() - began) / 1_000_000));
    }

    @Test
    void aTickThatWasDueDoesNotSurviveAResetOrCancel() {
        Timer timer = Timer.after(Duration.ZERO);
        Select<Boolean> select = Select.of(timer.onTick(() -> true));
        timer.reset(DAY);
        assertThat(select.orElse(false)).isFalse();
        timer.reset(Duration.ZERO, Duration.ofNanos(1));
        assertThat(timer.cancel()).isTrue();
        assertThat(timer.tryAwait()).isFalse();
        timer.reset(Duration.ofSeconds(Long.MIN_VALUE));
        assertThat(select.orElse(false)).isTrue();
    }

    /** If cancel says that the tick was still to be given, then no waiter may have it, however close the race. */
    @ParameterizedTest
    @EnumSource
    void aTickIsEitherTakenOrCancelled(Threads threads) throws Exception {
        var random = new SplittableRandom(1);
        Timer timer = Timer.after(DAY);
        var waiter = threads.call(() -> {
            int ticks = 0;
            try {
                for (; ; ticks++) {
                    timer.await();
                }
            } catch (InterruptedException end) {
                return ticks;
            }
        });
        int taken = 0;
        for (int i = 0; i < 1000; i++) {
            timer.reset(Duration.ofNanos(random.nextLong(100_000)));
            LockSupport.parkNanos(random.nextLong(100_000));
            taken += timer.cancel() ? 0 : 1;
        }
        waiter.blocked().thread().interrupt();
        assertThat(waiter.join()).isEqualTo(taken);
    }

    @ParameterizedTest
    @EnumSource
    void aWaiterFollowsEveryReset(Threads threads) throws Exception {
        Timer timer = Timer.after(Duration.ofSeconds(Long.MAX_VALUE));
        Garbage.interrupted(threads.run(timer::await));
        var waiter = threads.run(timer::await).blocked();
        timer.cancel();
        timer.reset(DAY);
        waiter.blocked();
        timer.reset(MOMENT);
        assertThat(waiter.join()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void aWaiterOutlastsTheOldTickAfterAResetToLater(Threads threads) throws Exception {
        Timer timer = Timer.after(DAY);
        var waiter = threads.run(timer::await).blocked();
        long began = System.nanoTime();
        timer.reset(Duration.ofMillis(20));
        Thread.sleep(1);
        timer.reset(Duration.ofMillis(40));
        boolean beforeTheOldTick = System.nanoTime() - began < 20_000_000;
        waiter.join();
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(beforeTheOldTick ? 40_000_000 : 20_000_000);
    }

    @ParameterizedTest
    @EnumSource
    void waitersKeepTheirPlacesAndATickWakesFewOfThem(Threads threads) throws Exception {
        Timer timer = Timer.after(DAY);
        var waiters = IntStream.range(0, 40)
                .mapToObj(_ -> threads.run(timer::await).blocked())
                .toList();
        WaitCounter.start();
        for (var waiter : waiters) {
            timer.reset(Duration.ofNanos(100_000));
            waiter.join();
        }
        WaitCounter.stop();
        assertThat(WaitCounter.WAKE_UPS.total()).isLessThanOrEqualTo(3L * waiters.size());
    }

    @Test
    void aPeriodMustBePositive() {
        assertThatThrownBy(() -> Timer.every(Duration.ZERO)).hasMessageContaining("must be positive");
    }
}
