package dev.contend.suites.event;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.event.TimerContender.TimerAdapter;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Workers that each set a timer, wait for it and note how late it was. No timer outlasts its turn. */
final class Lateness {
    private final List<Sleeper> sleepers;
    private final boolean countsWaits;

    Lateness(List<TimerAdapter> alarms, long meanDelayNanos, boolean countsWaits) {
        this.countsWaits = countsWaits;
        sleepers = IntStream.range(0, alarms.size())
                .mapToObj(worker -> new Sleeper(alarms.get(worker), meanDelayNanos, worker))
                .toList();
    }

    /** The score is the mean lateness of all the turn's ticks. */
    SelfTimed.Report run(ThreadKind kind, long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        WindowResult measured = WorkerGroup.runWithLatencyPhase(kind, List.copyOf(sleepers), nanos);
        long late = sleepers.stream().mapToLong(sleeper -> sleeper.lateNanos).sum();
        sleepers.forEach(sleeper -> latencies.accept(sleeper.latencies));
        var report = measured.withCpu(
                new SelfTimed.Report(measured.allOperations(), (double) late, measured.allOperations()));
        return countsWaits ? measured.waits().addTo(report) : report;
    }

    private static final class Sleeper implements Consumer<MeasurementWindow> {
        final Histogram latencies = Turn.newHistogram();
        long lateNanos;

        private final TimerAdapter alarm;
        private final long meanDelayNanos;
        private final SplittableRandom random;

        Sleeper(TimerAdapter alarm, long meanDelayNanos, long seed) {
            this.alarm = alarm;
            this.meanDelayNanos = meanDelayNanos;
            this.random = new SplittableRandom(seed);
        }

        @Override
        public void accept(MeasurementWindow window) {
            lateNanos = 0;
            for (long done = 0; window.isOn() || window.isLatencyPhase(); window.completed(++done)) {
                // Equal delays would bunch the workers into one wake-up.
                long late = lateness(meanDelayNanos / 2 + random.nextLong(meanDelayNanos));
                if (late < 0) {
                    throw new AssertionError("a timer ticked " + -late + " ns early");
                }
                latencies.recordValue(late);
                lateNanos += late;
            }
        }

        private long lateness(long delay) {
            long due = System.nanoTime() + delay;
            try {
                return alarm.ringAfter(delay) - due;
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException("a timer failed", e);
            }
        }
    }
}
