package dev.contend.harness.measure.plan;

import dev.contend.harness.model.run.Profile;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The iterations of one fork. An adaptive pace gives the least of each: the fork warms up until it is steady, and is
 * measured for longer if that took long.
 *
 * @param warmupLimit how much longer than {@code leastWarmup} a fork may take to get steady; zero for a fixed pace
 * @param elastic whether the turns may be lengthened to fit the benchmark
 */
public record Pace(
        int warmups,
        Duration leastWarmup,
        Duration warmupLimit,
        Duration warmupTime,
        int iterations,
        Duration iterationTime,
        boolean elastic) {
    private static final Duration START_AND_EXIT = Duration.ofMillis(350);
    private static final Duration HAND_OVER = Duration.ofMillis(10);

    /** The first, with its set-up, and six to show a trend. */
    private static final int LEAST_WARMUPS = 7;

    /** The suites have little code, and a tour has hundreds of forks. */
    private static final Duration WARMUP_LIMIT_OF_SUITES = Duration.ofSeconds(5);

    /** Short, since noisy scores take many turns to show that they have no trend. */
    private static final Duration WARMUP_TURN_OF_SUITES = Duration.ofMillis(10);

    /** For a suite, whose benchmarks fill a turn of any length. */
    public static Pace adaptive(Duration turn, int iterations) {
        return adaptive(Collections.min(List.of(turn, WARMUP_TURN_OF_SUITES)), turn, iterations);
    }

    public static Pace adaptive(Duration warmupTurn, Duration turn, int iterations) {
        return new Pace(LEAST_WARMUPS, Duration.ZERO, WARMUP_LIMIT_OF_SUITES, warmupTurn, iterations, turn, false);
    }

    /** For benchmarks that we know nothing about. */
    static Pace elastic(Duration turn, Duration leastWarmup, Duration warmupLimit, int iterations) {
        return new Pace(LEAST_WARMUPS, leastWarmup, warmupLimit, turn, iterations, turn, true);
    }

    public static Pace fixed(int warmups, Duration warmupTime, int iterations, Duration iterationTime) {
        return new Pace(warmups, Duration.ZERO, Duration.ZERO, warmupTime, iterations, iterationTime, false);
    }

    /** With the user's {@code --turn} and {@code --warmup}. A single shot has no length to replace. */
    public Pace adjustedTo(RunOptions options) {
        Duration turn = iterationTime.isZero() ? null : options.get(RunOption.TURN);
        Duration least = options.has(RunOption.WARMUP)
                ? Collections.max(List.of(leastWarmup, options.value(RunOption.WARMUP)))
                : leastWarmup;
        return turn == null
                ? new Pace(warmups, least, warmupLimit, warmupTime, iterations, iterationTime, elastic)
                : new Pace(warmups, least, warmupLimit, turn, iterations, turn, false);
    }

    /**
     * The same time measured in much shorter turns, which cancel more of the machine's noise. They cost a benchmark whose
     * data just fits the L2 cache some speed, which matters when two algorithms are ranked but hardly between two versions
     * of one.
     */
    Pace finelyInterleaved() {
        int split = 4;
        return new Pace(
                warmups,
                leastWarmup,
                warmupLimit,
                warmupTime.dividedBy(2),
                iterations * split,
                iterationTime.dividedBy(split),
                elastic);
    }

    /** A fixed pace is the jar's own choice, and is neither judged nor cut short. */
    public boolean isAdaptive() {
        return warmupLimit.isPositive();
    }

    public Duration measuringTime() {
        return iterationTime.multipliedBy(iterations);
    }

    /** How long a fork takes if it has little code to warm up. */
    public Duration estimate() {
        Duration byTurns = warmupTime.plus(HAND_OVER).multipliedBy(warmups);
        return START_AND_EXIT
                .plus(Collections.max(List.of(byTurns, leastWarmup)))
                .plus(iterationTime.plus(HAND_OVER).multipliedBy(iterations));
    }

    /** For benchmarks that we know nothing about. Shorter turns would penalise working sets the size of the L2 cache. */
    static Pace of(Profile profile) {
        return profile == Profile.QUICK
                ? elastic(Duration.ofMillis(100), Duration.ofMillis(600), Duration.ofMinutes(1), 10)
                : elastic(Duration.ofMillis(100), Duration.ofSeconds(2), Duration.ofMinutes(3), 30);
    }
}
