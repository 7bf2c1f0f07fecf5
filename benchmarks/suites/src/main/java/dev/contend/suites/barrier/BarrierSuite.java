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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Phaser;

/** The {@code barrier} suite. */
public final class BarrierSuite extends TabularSuite {

    private static final String LONG = "10us";
    private static final String SHORT = "500ns";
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
        takes(kind("the parties' threads"), Parameter.work("think", "each party's work in a phase"));
        matchup(BARRIER, EnumSet.of(CYCLIC, PHASER, PHASER_TIERED, JCSP), "phases");
        pays("phases", MachineSuite.handOvers(1, 0));
        madeBy(THE_JDK, "cyclic", "phaser", "phaser-tiered");
        madeBy("the JCSP project", "jcsp");
        explains("phases", "Threads work and then wait for each other, again and again");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int saturated = Math.max(2, cores);
        var phases = table.of("phases", "kind", "think");

        phases.row(TOUR, 2, Math.min(2, cores), EnumSet.of(BARRIER, PHASER, DISSEMINATION), PLATFORM, SHORT);
        phases.row(QUICK, 100, cores, PARKING, VIRTUAL, SHORT);

        phases.row(FULL, 100, 1, JDK, VIRTUAL, 0);
        phases.row(FULL, saturated, cores, PARKING, PLATFORM, SHORT);
        phases.row(FULL, saturated, cores, TEXTBOOK, PLATFORM, SHORT);
        phases.row(FULL, 4 * cores, cores, PARKING, PLATFORM, LONG);
        phases.row(FULL, 4 * cores, 1, JDK, PLATFORM, LONG);
        phases.row(FULL, 100, cores, JDK, VIRTUAL, LONG);
        phases.row(FULL, 1_000, cores, EnumSet.of(BARRIER, CYCLIC, PHASER, PHASER_TIERED), VIRTUAL, SHORT);
        // The other peers are over ten times slower here, and their forks would double the profile's time.
        phases.row(FULL, 10_000, cores, EnumSet.of(BARRIER, CYCLIC), VIRTUAL, SHORT);
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(CyclicBarrier.class, Phaser.class);
    }

    @Override
    public Optional<String> entrantArgument() {
        return Optional.of("parties");
    }

    @Override
    public boolean entrantsNeedArgument() {
        return true;
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                threads(key) > MOST_PARTIES_OF_A_PHASER && contender.equals(PHASER.label()),
                "takes " + MOST_PARTIES_OF_A_PHASER + " parties at most");
    }
}
