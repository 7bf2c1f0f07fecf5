package dev.contend.suites.barrier;

import dev.contend.suites.barrier.BarrierContender.BarrierParty;
import dev.contend.suites.worker.PaddedLong;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WorkerGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Parties that work and then meet, phase after phase, and check that the barrier keeps them in step. */
final class BarrierWorkload {
    /** Reading another party's count costs a cache miss, as much as a whole phase of two, so not every pass does it. */
    private static final int PASSES_PER_CHECK = 16;

    /** A histogram for each of thousands of parties would not fit the heap. */
    private static final int MOST_TIMED_PARTIES = 16;

    private final ThreadKind kind;
    private final Runnable think;
    private final boolean countsWaits;
    private final List<Party> parties;

    BarrierWorkload(List<BarrierParty> seats, ThreadKind kind, Runnable think, boolean countsWaits) {
        this.kind = kind;
        this.think = think;
        this.countsWaits = countsWaits;
        int stride = Math.ceilDiv(seats.size(), MOST_TIMED_PARTIES);
        parties = IntStream.range(0, seats.size())
                .mapToObj(number -> new Party(number, seats.get(number), number % stride == 0))
                .toList();
    }

    /** Runs one turn, and returns its controller, which has the measurements. */
    TurnController run(long nanos, Consumer<Histogram> latencies) throws InterruptedException {
        var controller = new TurnController(nanos, parties.size(), countsWaits, this::arrivals);
        var workers = new ArrayList<Runnable>();
        for (Party party : parties) {
            party.arrivals.set(0);
            workers.add(() -> party.takePart(controller));
        }
        WorkerGroup.start(kind, workers).await();
        for (Party party : parties) {
            if (party.arrivals.get() != controller.stopAt()) {
                throw new AssertionError("the parties were out of step: they did not end in the same phase");
            }
            if (party.waits != null) {
                latencies.accept(party.waits);
            }
        }
        return controller;
    }

    private long arrivals() {
        long sum = 0;
        for (Party party : parties) {
            sum += party.arrivals.get();
        }
        return sum;
    }

    private final class Party {
        private final int number;
        private final BarrierParty seat;
        private final @Nullable Histogram waits;

        /** At how many phases of this turn the party has arrived. */
        private final PaddedLong arrivals = new PaddedLong();

        Party(int number, BarrierParty seat, boolean timed) {
            this.number = number;
            this.seat = seat;
            waits = timed ? Turn.newHistogram() : null;
        }

        void takePart(TurnController controller) {
            timed(controller, untimed(controller));
        }

        private long untimed(TurnController controller) {
            long phase = 0;
            for (; phase < controller.timedFrom(); phase++) {
                work(phase, controller);
                seat.pass();
                check(phase);
            }
            return phase;
        }

        private void timed(TurnController controller, long from) {
            for (long phase = from; phase < controller.stopAt(); phase++) {
                work(phase, controller);
                long began = waits == null ? 0 : System.nanoTime();
                seat.pass();
                if (waits != null) {
                    waits.recordValue(System.nanoTime() - began);
                }
                check(phase);
            }
        }

        private void work(long phase, TurnController controller) {
            if (number == 0) {
                controller.beforePhase(phase);
            }
            think.run();
            arrivals.set(phase + 1);
        }

        /** Any other party has arrived at the phase just passed, and at the next at most. Each is looked at in turn. */
        private void check(long phase) {
            if ((phase + number) % PASSES_PER_CHECK == 0 && parties.size() > 1) {
                long distance = 1 + (phase + number) / PASSES_PER_CHECK % (parties.size() - 1);
                Party other = parties.get((int) ((number + distance) % parties.size()));
                long ahead = other.arrivals.get() - (phase + 1);
                if (ahead != 0 && ahead != 1) {
                    throw new AssertionError("the parties were out of step: one passed before all had arrived");
                }
            }
        }
    }
}
