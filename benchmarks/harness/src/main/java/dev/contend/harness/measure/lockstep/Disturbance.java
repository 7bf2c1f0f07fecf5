package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.os.CpuUsage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/**
 * The evidence on whether the workers of a turn had their cores. It is the scheduler's, and never the score: a
 * contender's own collections, stalls and background threads must stay in that.
 *
 * <p>While the JVM has no more busy threads than cores, any wait for a core is another's doing, or comes from two workers
 * being put on one core. When it has more, waiting is part of the workload, and only time that went to others counts.
 *
 * @param allowed the most nanoseconds that a valid turn may lose
 * @param waited for a core, by the busiest thread of each
 * @param crowded whether the JVM's other threads ran enough to account for much of that
 * @param foreign the time for which others had the cores, give or take {@code rounding}
 * @param capacity the length of the turn times the cores
 */
record Disturbance(
        long allowed, long waited, boolean crowded, long foreign, long rounding, long stolen, long capacity) {
    /** Of a turn, for each two cores. Beyond it, workers spend enough time without contending to change the score. */
    private static final double MOST_LOST = 0.1;

    /** Waking a stopped JVM's threads takes a tenth of this, however short the turn. */
    private static final long LEAST_LENGTH_NANOS = 10_000_000;

    /** What JMH's main thread takes to start and report a turn. */
    private static final long REPORTING_NANOS = 1_000_000;

    /**
     * Judges what the scheduler counted in one turn.
     *
     * @param driver JMH's only worker, or 0. If others are busier, it only starts and times them
     */
    static Disturbance of(CpuUsage usage, int driver, int cores, Duration turn) {
        List<CpuUsage.ThreadTime> threads = usage.threads().values().stream()
                .sorted(Comparator.comparingLong(CpuUsage.ThreadTime::ran).reversed())
                .toList();
        long waited = threads.stream()
                .limit(cores)
                .mapToLong(CpuUsage.ThreadTime::waited)
                .sum();
        long rest =
                threads.stream().skip(cores).mapToLong(CpuUsage.ThreadTime::ran).sum();
        // A slow operation makes a turn longer than planned. So does the start of workers, which is in no score.
        long length = Math.max(Math.max(turn.toNanos(), usage.wall() / 2), LEAST_LENGTH_NANOS);
        long capacity = usage.wall() * cores;
        CpuUsage.ThreadTime ofDriver = usage.threads().get(driver);
        long driving = REPORTING_NANOS + (ofDriver != null && threads.indexOf(ofDriver) >= cores ? ofDriver.ran() : 0);
        return new Disturbance(
                (long) (MOST_LOST * (double) length * Math.max(1, cores / 2.0)),
                waited,
                2 * (rest - driving) > waited,
                usage.own() == 0 ? 0 : capacity - usage.own() - usage.idle(),
                (long) (CpuUsage.TICK * Math.sqrt(cores)),
                usage.stolen(),
                capacity);
    }

    /** Whether others took much of the cores over many turns, whose rounding cancels out. */
    static boolean isBusy(List<Disturbance> turns) {
        double taken = turns.stream()
                .mapToLong(turn -> Math.max(turn.foreign, -turn.rounding) + turn.stolen)
                .sum();
        double rounding = Math.sqrt(turns.stream()
                .mapToDouble(turn -> Math.pow((double) turn.rounding, 2))
                .sum());
        return taken
                > MOST_LOST
                                * (double) turns.stream()
                                        .mapToLong(Disturbance::capacity)
                                        .sum()
                        + rounding;
    }

    /** On a busy machine the rounding is not held in a crowded turn's favour, or no short one would ever be found out. */
    boolean spoils(boolean machineIsBusy) {
        return stolen > allowed || (waited > allowed && (!crowded || machineIsBusy || foreign > allowed + rounding));
    }
}
