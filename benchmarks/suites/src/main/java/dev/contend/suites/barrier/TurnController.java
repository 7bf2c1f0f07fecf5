package dev.contend.suites.barrier;

import com.sun.management.ThreadMXBean;
import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.PaddedLong;
import dev.contend.sync.WaitStatistics;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.CompilerControl;

/**
 * Takes one turn through its parts, on the thread of the first party, and measures them.
 *
 * <p>A window timer's window will not do. A phase of thousands can outlast it, and it would then see only how the first
 * one begins. So each part here lasts for a least number of phases as well as for its share of the time.
 *
 * <p>All must stop at the same phase, or some would wait for ever. Before the first party arrives, it names the next
 * phase as the one from which to time, or at which to stop, and the barrier itself passes that on.
 */
final class TurnController {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Reading the clock costs as much as the quickest phases. */
    private static final int MOST_PHASES_PER_CLOCK_READ = 64;

    /** A party can be last out of one phase and first out of the next, so it takes two to be sure of a whole one. */
    private enum Part {
        LEAD_IN(1, 1),
        SCORED(8, 2),
        COUNTED(1, 2),
        TIMED(3, 1);

        final int twelfths;
        final int leastPhases;

        Part(int twelfths, int leastPhases) {
            this.twelfths = twelfths;
            this.leastPhases = leastPhases;
        }
    }

    private final PaddedLong timedFrom = new PaddedLong();
    private final PaddedLong stopAt = new PaddedLong();
    private final long turnNanos;
    private final int parties;
    private final boolean countsWaits;
    private final LongSupplier arrivals;

    private Part part = Part.LEAD_IN;
    private long nextLook;
    private long phaseAtStart;
    private long arrivalsAtStart;
    private long nanosAtStart;

    private long scoredArrivals;
    private long scoredNanos;
    private long cpuNanos;
    private double parks;
    private double wakeUps;

    /** {@code arrivals} gives the total of all parties so far. */
    TurnController(long turnNanos, int parties, boolean countsWaits, LongSupplier arrivals) {
        this.turnNanos = turnNanos;
        this.parties = parties;
        this.countsWaits = countsWaits;
        this.arrivals = arrivals;
        timedFrom.set(Long.MAX_VALUE);
        stopAt.set(Long.MAX_VALUE);
    }

    long timedFrom() {
        return timedFrom.get();
    }

    long stopAt() {
        return stopAt.get();
    }

    void beforePhase(long phase) {
        if (phase >= nextLook) {
            look(phase);
        }
    }

    /** Inlined, its rare branches would have the parties' loop compiled again and again. */
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private void look(long phase) {
        long now = System.nanoTime();
        if (phase == 0) {
            nanosAtStart = now;
        }
        long phases = phase - phaseAtStart;
        nextLook = phase + Math.clamp(phases / 8, 1, MOST_PHASES_PER_CLOCK_READ);
        if (phases >= part.leastPhases && now - nanosAtStart >= turnNanos * part.twelfths / 12) {
            endPart(phase);
        }
    }

    /** The others soon wait while this runs, so the slow readings stay outside the scored time. */
    private void endPart(long phase) {
        long arrived = arrivals.getAsLong() - arrivalsAtStart;
        long nanos = System.nanoTime() - nanosAtStart;
        switch (part) {
            case LEAD_IN -> {
                cpuNanos = cpuOfAllThreads();
                part = Part.SCORED;
            }
            case SCORED -> {
                scoredArrivals = arrived;
                scoredNanos = nanos;
                cpuNanos = cpuOfAllThreads() - cpuNanos;
                part = countsWaits ? Part.COUNTED : Part.TIMED;
            }
            case COUNTED -> {
                WaitStatistics counts = WaitStatistics.stop();
                parks = perPhase(counts.parks(), arrived);
                wakeUps = perPhase(counts.wakeUps(), arrived);
                part = Part.TIMED;
            }
            case TIMED -> stopAt.set(phase + 1);
        }
        if (part == Part.COUNTED) {
            WaitStatistics.start();
        } else if (part == Part.TIMED) {
            timedFrom.set(Math.min(timedFrom.get(), phase + 1));
        }
        phaseAtStart = phase;
        nextLook = phase + 1;
        arrivalsAtStart = arrivals.getAsLong();
        nanosAtStart = System.nanoTime();
    }

    /** Carriers included. No platform thread starts or ends between two readings, but for a spare carrier. */
    private static long cpuOfAllThreads() {
        return Arrays.stream(THREADS.getThreadCpuTime(THREADS.getAllThreadIds()))
                .sum();
    }

    private double perPhase(long total, long arrived) {
        return (double) total * parties / (double) arrived;
    }

    /** An operation is a phase. Giving the arrivals, over as many times the time, keeps the fractions of one. */
    SelfTimed.Report report() {
        var report = new SelfTimed.Report(scoredArrivals, (double) scoredNanos * parties, stopAt())
                .with("cpu", perPhase(cpuNanos, scoredArrivals), "ns/op");
        return countsWaits ? report.with("parks", parks, "#/op").with("wakeups", wakeUps, "#/op") : report;
    }

    double nanosPerPhase() {
        return perPhase(scoredNanos, scoredArrivals);
    }

    double parksPerPhase() {
        return parks;
    }
}
