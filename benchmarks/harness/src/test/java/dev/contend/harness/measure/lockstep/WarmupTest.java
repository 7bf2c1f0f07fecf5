package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.JvmActivity.Totals;
import dev.contend.harness.measure.plan.Options;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.model.Result;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmupTest {
    private static final Duration TURN = Duration.ofMillis(50);
    private static final Pace PACE = Pace.adaptive(TURN, 10);
    private static final Totals COMPILING = new Totals(TURN.toNanos(), 0);
    private static final Totals GROWING = new Totals(0, 10 << 20);

    private static Warmup watch(Pace pace, IntToDoubleFunction scores, IntFunction<Totals> activity) {
        return finish(new Warmup(pace, false), scores, activity);
    }

    private static Warmup finish(Warmup warmup, IntToDoubleFunction scores, IntFunction<Totals> activity) {
        while (!warmup.isOver()) {
            int turn = warmup.iterations();
            warmup.add(new Warmup.Turn(TURN.toNanos(), scores.applyAsDouble(turn), activity.apply(turn), false));
        }
        return warmup;
    }

    private static Warmup quiet(IntToDoubleFunction scores) {
        return watch(PACE, scores, _ -> Totals.NONE);
    }

    @Test
    void aSteadyForkNeedsOnlyTheLeast() {
        Warmup warmup = quiet(turn -> 10 + 0.1 * (turn % 2));

        assertThat(warmup.iterations()).isEqualTo(7);
        assertThat(warmup.warning()).isEmpty();
    }

    @Test
    void levelScoresDoNotEndItWhileTheJvmIsAtWork() {
        assertThat(watch(PACE, _ -> 10, turn -> turn < 40 ? COMPILING : Totals.NONE)
                        .iterations())
                .isBetween(46, 55);
        assertThat(watch(PACE, _ -> 10, turn -> turn < 40 ? GROWING : Totals.NONE)
                        .iterations())
                .isBetween(46, 55);
    }

    @Test
    void aLullIsNoEndToALongWarmUp() {
        Warmup warmup = watch(PACE, _ -> 10, turn -> turn < 50 || (turn >= 57 && turn < 70) ? COMPILING : Totals.NONE);

        assertThat(warmup.iterations()).isGreaterThan(70);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.4, 1.1, 0.9})
    void aTrendThatNeverEndsIsFlaggedAtTheLimit(double factorASecond) {
        Warmup warmup = quiet(turn -> Math.pow(factorASecond, turn / 20.0));

        assertThat(warmup.warning()).hasValue(Result.COLD + ": its scores still had a trend at the limit of 5 s");
    }

    @Test
    void theWarningNamesWhatWasStillGoingOn() {
        assertThat(watch(PACE, _ -> 10, _ -> COMPILING).warning().orElseThrow()).contains("compiler");
        assertThat(watch(PACE, _ -> 10, _ -> GROWING).warning().orElseThrow()).contains("memory");
    }

    @Test
    void noiseProlongsItButNotToTheLimit() {
        var random = new Random(1);
        double before = 0;
        for (double noise : new double[] {0.01, 0.1, 1}) {
            List<Warmup> forks = Stream.generate(() -> quiet(_ -> Math.exp(noise * random.nextGaussian())))
                    .limit(200)
                    .toList();
            double turns = forks.stream().mapToInt(Warmup::iterations).average().orElseThrow();

            assertThat(turns).isGreaterThan(before);
            assertThat(forks).allMatch(fork -> fork.warning().isEmpty());
            before = turns;
        }
    }

    @Test
    void theUsersLeastTimeHoldsForAnyPace() {
        var options = new Options();
        options.warmup = Duration.ofSeconds(10);
        for (Pace pace : List.of(PACE, Pace.fixed(0, TURN, 1, TURN))) {
            Warmup warmup = watch(pace.adjustedTo(options.build()), _ -> 10, _ -> Totals.NONE);

            assertThat(warmup.elapsed()).hasSeconds(10);
            assertThat(warmup.warning()).isEmpty();
        }
    }

    @Test
    void workInTheMeasuredTurnsTakesItUpAgain() {
        Warmup warmup = quiet(_ -> 10);

        assertThat(warmup.resumesAfter(TURN.toNanos(), Totals.NONE)).isFalse();
        assertThat(warmup.resumesAfter(TURN.toNanos(), GROWING)).isTrue();
        assertThat(finish(warmup, _ -> 10, _ -> Totals.NONE).iterations()).isEqualTo(7 + 6);
    }
}
