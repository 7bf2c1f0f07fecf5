package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.os.JvmActivity;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.input.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.KendallsCorrelation;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a fork is in its steady state: the compiler has gone quiet, the heap has stopped growing into fresh pages,
 * and the scores have no trend. Scores alone do not show it, since they can be level for seconds at a fifth of their final
 * value while either of the others goes on.
 */
final class Warmup {

    /** The evidence is from the last quarter of the warm-up, since a long one has long lulls, and at least this much. */
    private static final long LEAST_WINDOW_NANOS = 200_000_000;

    private static final int LEAST_WINDOW_TURNS = 6;

    /** The compiler never quite rests: it keeps finding rare branches, and the code that runs once a turn. */
    private static final double MOST_COMPILING = 0.25;

    /** Where workers fill every core, the least compilation waits a whole time slice for one. A queue of them is still over 1. */
    private static final double MOST_COMPILING_ON_FULL_CORES = 0.6;

    /** 16 MB a second. A fresh page can cost 14 us in a virtual machine, and this rate then takes 5% of the time. */
    private static final double MOST_BYTES_A_NANOSECOND = 0.016;

    /** Between the two halves of the window. */
    private static final double MOST_CHANGE = 0.05;

    /** A change that is too small for that still counts if it is significant, since it adds up. */
    private static final double MOST_CHANGE_A_SECOND = 0.03;

    /** Scores that are too noisy to look level must show no trend over this many turns, so noise only prolongs a warm-up. */
    private static final int NOISY_WINDOW_TURNS = 24;

    /** Standard deviations of Kendall's tau: the two-sided 5% level. */
    private static final double SIGNIFICANT = 1.96;

    /**
     * What happened in a turn.
     *
     * @param saysCold a benchmark may know that it is cold, whatever the rest shows
     */
    record Turn(long nanos, double score, JvmActivity.Totals activity, boolean saysCold) {}

    private final Pace pace;
    private final double mostCompiling;

    /** Without the first, which holds the trial's set-up. */
    private final List<Turn> turns = new ArrayList<>();

    private int iterations;
    private long nanos;
    private boolean over;
    private @Nullable String warning;

    Warmup(Pace pace, boolean fillsCores) {
        mostCompiling = fillsCores ? MOST_COMPILING_ON_FULL_CORES : MOST_COMPILING;
        this.pace = pace;
        over = pace.warmups() == 0 && pace.leastWarmup().isZero();
    }

    void add(Turn turn) {
        if (iterations++ > 0 || !pace.isAdaptive()) {
            nanos += turn.nanos();
            turns.add(turn);
        }
        if (iterations >= pace.warmups() && elapsed().compareTo(pace.leastWarmup()) >= 0) {
            Optional<String> unrest = pace.isAdaptive() ? unrest() : Optional.empty();
            over = unrest.isEmpty() || hasReachedLimit();
            warning = over ? unrest.map(this::atTheLimit).orElse(null) : null;
        }
    }

    /**
     * Takes the turns that were measured, as one. If the JVM was at work in them after all, the warm-up goes on.
     *
     * @return whether it does
     */
    boolean resumesAfter(long measuredNanos, JvmActivity.Totals activity) {
        Optional<String> work = workOfJvm(Math.max(measuredNanos, LEAST_WINDOW_NANOS), activity);
        if (!pace.isAdaptive() || warning != null || work.isEmpty()) {
            return false;
        }
        if (hasReachedLimit()) {
            warning = atTheLimit(work.get());
            return false;
        }
        nanos += measuredNanos;
        turns.add(new Turn(measuredNanos, turns.getLast().score(), activity, false));
        over = false;
        return true;
    }

    void endForLackOfTime() {
        over = true;
        warning = Result.OUT_OF_TIME;
    }

    int iterations() {
        return iterations;
    }

    Duration elapsed() {
        return Duration.ofNanos(nanos);
    }

    boolean isOver() {
        return over;
    }

    /** Why the fork cannot be taken to be warm. */
    Optional<String> warning() {
        return Optional.ofNullable(warning);
    }

    private String atTheLimit(String unrest) {
        return Result.COLD + ": " + unrest + " at the limit of " + Durations.describe(limit());
    }

    private Duration limit() {
        return pace.leastWarmup().plus(pace.warmupLimit());
    }

    private boolean hasReachedLimit() {
        return elapsed().compareTo(limit()) >= 0;
    }

    private Optional<String> unrest() {
        int count = 0;
        long span = 0;
        var activity = JvmActivity.Totals.NONE;
        while (count < turns.size() && (count < LEAST_WINDOW_TURNS || span < Math.max(LEAST_WINDOW_NANOS, nanos / 4))) {
            Turn turn = turns.get(turns.size() - ++count);
            span += turn.nanos();
            activity = activity.plus(turn.activity());
        }
        Optional<String> work = workOfJvm(span, activity);
        if (work.isPresent()) {
            return work;
        }
        if (span < LEAST_WINDOW_NANOS || turns.getLast().saysCold()) {
            return Optional.of("the benchmark had hardly run");
        }
        boolean steady = isLevel(lastScores(count), span)
                || (turns.size() >= NOISY_WINDOW_TURNS && !hasTrend(lastScores(Math.max(count, NOISY_WINDOW_TURNS))));
        return steady ? Optional.empty() : Optional.of("its scores still had a trend");
    }

    private Optional<String> workOfJvm(long span, JvmActivity.Totals activity) {
        if ((double) activity.compilingNanos() > mostCompiling * (double) span) {
            return Optional.of("the JIT compiler was still busy");
        }
        return (double) activity.peakResidentBytes() > MOST_BYTES_A_NANOSECOND * (double) span
                ? Optional.of("its memory was still growing")
                : Optional.empty();
    }

    private double[] lastScores(int count) {
        return turns.subList(turns.size() - count, turns.size()).stream()
                .mapToDouble(Turn::score)
                .toArray();
    }

    /** By medians, which one stalled turn does not move. */
    private static boolean isLevel(double[] scores, long span) {
        int half = scores.length / 2;
        double change = Math.abs(Math.log(
                new Median().evaluate(scores, scores.length - half, half) / new Median().evaluate(scores, 0, half)));
        double secondsApart = (double) span / 2e9;
        return change <= MOST_CHANGE && (change <= MOST_CHANGE_A_SECOND * secondsApart || !hasTrend(scores));
    }

    /** Mann and Kendall's test. */
    private static boolean hasTrend(double[] scores) {
        double n = scores.length;
        double tau = new KendallsCorrelation()
                .correlation(IntStream.range(0, scores.length).asDoubleStream().toArray(), scores);
        return Math.abs(tau) > SIGNIFICANT * Math.sqrt(2 * (2 * n + 5) / (9 * n * (n - 1)));
    }
}
