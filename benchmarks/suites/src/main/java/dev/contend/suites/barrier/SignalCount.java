package dev.contend.suites.barrier;

import dev.contend.suites.barrier.BarrierContender.BarrierParty;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.sync.WaitStatistics;
import java.util.List;

/** Counts the signals of whole phases, in a pass of its own, since at the edges of a turn's parts some would be cut off. */
final class SignalCount {
    private static final int PHASES = 3;

    private SignalCount() {}

    static double perPhase(List<BarrierParty> seats, ThreadKind kind) throws InterruptedException {
        WaitStatistics.start();
        List<Thread> parties = seats.stream()
                .map(seat -> kind.start("counted party", () -> {
                    for (int phase = 0; phase < PHASES; phase++) {
                        seat.pass();
                    }
                }))
                .toList();
        for (Thread party : parties) {
            party.join();
        }

        return (double) WaitStatistics.stop().signals() / PHASES;
    }
}
