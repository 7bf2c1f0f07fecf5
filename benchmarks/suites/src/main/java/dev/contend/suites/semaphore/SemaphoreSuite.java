package dev.contend.suites.semaphore;

import static dev.contend.suites.semaphore.SemaphoreContender.JDK;
import static dev.contend.suites.semaphore.SemaphoreContender.JDK_FAIR;
import static dev.contend.suites.semaphore.SemaphoreContender.SEMAPHORE;
import static dev.contend.suites.semaphore.SemaphoreContender.SEMAPHORE_FAIR;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Optional;

/** The {@code semaphore} suite. */
public final class SemaphoreSuite extends TabularSuite {

    private static final String LONG = "400ns";
    private static final String SHORT = "100ns";
    private static final int MOST_PERMITS = 1_000_000;

    public SemaphoreSuite() {
        super(
                "semaphore",
                "Which semaphore is fastest at limiting how many go in, and at passing a signal on?",
                SemaphoreBenchmark.class,
                SemaphoreContender.values());
        takes(
                KIND,
                Parameter.between("permits", "how many permits there are", 1, MOST_PERMITS),
                Parameter.between("batch", "pool: the most that a worker takes at once", 1, MOST_PERMITS),
                Parameter.work("hold", "work while holding permits"),
                Parameter.work("think", "work in between"),
                TIMEOUT,
                CANCELS,
                Parameter.oneOf("holder", "whether a holder keeps its core", List.of("runs", "yields")));
        paces(pace(20, 8), pace(20, 10));
        matchup(SEMAPHORE, List.of(JDK), "pool", "relay", "timed");
        matchup(SEMAPHORE_FAIR, List.of(JDK_FAIR), "pool", "relay", "timed");
        pays("relay", MachineSuite.handOvers(1, 1));
        madeBy(THE_JDK, "jdk", "jdk-fair");
        explains("pool", "Threads borrow permits and give them back");
        explains("relay", "Threads in a ring pass one permit round");
        explains("timed", "Threads borrow a permit with a timeout, and are sometimes interrupted");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        int saturated = Math.max(2, cores);
        int crowd = 4 * cores;
        int swarm = 32 * cores;
        var barging = List.of(SEMAPHORE, JDK);
        var all = List.of(SemaphoreContender.values());
        var pool = table.of("pool", "kind", "permits", "batch", "hold", "think", "holder");
        var relay = table.of("relay", "kind", "think");
        var timed = table.of("timed", "kind", "permits", "hold", "think", "holder", "timeout", "cancels");

        pool.row(TOUR, 2, pair, all, PLATFORM, 1, 1, SHORT, SHORT, "runs");
        // Like a limit on requests in flight: holders leave their carriers, and requests differ in size.
        pool.row(QUICK, swarm, cores, barging, VIRTUAL, crowd, 3, LONG, LONG, "yields");
        relay.row(QUICK, 2, pair, barging, PLATFORM, LONG);

        pool.row(FULL, crowd, 1, barging, PLATFORM, 1, 1, 0, 0, "runs");
        pool.row(FULL, swarm, cores, all, VIRTUAL, crowd, 3, 0, 0, "yields");
        pool.row(FULL, 2, cores, all, PLATFORM, 1, 1, SHORT, SHORT, "runs");
        pool.row(FULL, crowd, cores, all, PLATFORM, saturated / 2, 1, LONG, LONG, "runs");
        pool.row(FULL, swarm, cores, barging, VIRTUAL, crowd, 3, LONG, LONG, "yields");
        relay.row(FULL, 2, cores, barging, PLATFORM, LONG);
        relay.row(FULL, swarm, cores, all, VIRTUAL, 0);
        timed.row(FULL, crowd, cores, all, PLATFORM, saturated / 2, "2us", "2us", "runs", "20us", 1);
        timed.row(FULL, swarm, cores, barging, VIRTUAL, crowd, "2us", "2us", "yields", "20us", 1);
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(java.util.concurrent.Semaphore.class);
    }

    @Override
    public Optional<String> entrantArgument() {
        return Optional.of("permits");
    }

    @Override
    public boolean entrantsNeedArgument() {
        return true;
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(
                Integer.parseInt(key.params().getOrDefault("batch", "1"))
                        > Integer.parseInt(key.params().getOrDefault("permits", "1")),
                "needs at least as many permits as its batch");
    }
}
