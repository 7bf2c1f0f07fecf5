package dev.contend.suites.barrier;

import static dev.contend.suites.barrier.BarrierContender.BARRIER;
import static dev.contend.suites.barrier.BarrierContender.CENTRAL;
import static dev.contend.suites.barrier.BarrierContender.CYCLIC;
import static dev.contend.suites.barrier.BarrierContender.DISSEMINATION;
import static dev.contend.suites.barrier.BarrierContender.JCSP;
import static dev.contend.suites.barrier.BarrierContender.PHASER;
import static dev.contend.suites.barrier.BarrierContender.PHASER_TIERED;
import static dev.contend.suites.barrier.BarrierContender.TREE;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** The {@code barrier} suite. */
public final class BarrierSuite extends TabularSuite {

    /** Tokens: about ten microseconds. */
    private static final int LONG = 5_000;

    private static final int MOST_PARTIES_OF_A_PHASER = 65_535;

    private static final Set<BarrierContender> JDK = EnumSet.of(BARRIER, CYCLIC, PHASER);
    private static final Set<BarrierContender> PARKING = EnumSet.of(BARRIER, CYCLIC, PHASER, JCSP);
    private static final Set<BarrierContender> TEXTBOOK = EnumSet.of(CENTRAL, TREE, DISSEMINATION);

    public BarrierSuite() {
        super(
                "barrier",
                "Which barrier is fastest from 2 to 10,000 parties, and what does a phase cost in signals and wake-ups?",
                BarrierBenchmark.class,
                BarrierContender.values());
        takes(
                kind("the parties' threads"),
                Parameter.between("think", "each party's work in a phase, in tokens of about 2 ns", 0, MOST_TOKENS));
        matchup(BARRIER, EnumSet.of(CYCLIC, PHASER, PHASER_TIERED, JCSP), "phases");
        pays("phases", MachineSuite.handOvers(1, 0));
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int saturated = Math.max(2, cores);
        var phases = table.of("phases", "kind", "think");

        phases.row(TOUR, 2, Math.min(2, cores), EnumSet.of(BARRIER, PHASER, DISSEMINATION), PLATFORM, 0);
        phases.row(QUICK, 100, cores, PARKING, VIRTUAL, 0);

        phases.row(FULL, 2, cores, PARKING, PLATFORM, 0);
        phases.row(FULL, saturated, cores, PARKING, PLATFORM, 0);
        phases.row(FULL, saturated, cores, TEXTBOOK, PLATFORM, 0);
        phases.row(FULL, 4 * cores, cores, PARKING, PLATFORM, 0);
        phases.row(FULL, 4 * cores, cores, TEXTBOOK, PLATFORM, 0);
        phases.row(FULL, 4 * cores, 1, JDK, PLATFORM, 0);
        phases.row(FULL, 4 * cores, cores, JDK, PLATFORM, LONG);
        phases.row(FULL, 2, cores, JDK, VIRTUAL, 0);
        phases.row(FULL, 100, cores, JDK, VIRTUAL, 0);
        phases.row(FULL, 100, cores, TEXTBOOK, VIRTUAL, 0);
        phases.row(FULL, 100, 1, JDK, VIRTUAL, 0);
        phases.row(FULL, 1_000, cores, EnumSet.of(BARRIER, CYCLIC, PHASER, PHASER_TIERED, JCSP), VIRTUAL, 0);
        // The other peers are over ten times slower here, and their forks would double the profile's time.
        phases.row(FULL, 10_000, cores, EnumSet.of(BARRIER, CYCLIC), VIRTUAL, 0);
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                threads(key) > MOST_PARTIES_OF_A_PHASER && contender.equals(PHASER.label()),
                "takes " + MOST_PARTIES_OF_A_PHASER + " parties at most");
    }
}
