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

    /** Tokens: about half a microsecond. */
    private static final int LONG = 200;

    private static final int SHORT = 50;
    private static final int MOST_PERMITS = 1_000_000;

    public SemaphoreSuite() {
        super(
                "semaphore",
                "Which semaphore is fastest at limiting how many go in, and at passing a signal on?",
                SemaphoreBenchmark.class,
                SemaphoreContender.values());
        takes(
                KIND,
                Parameter.between("permits", "pool: how many permits there are", 1, MOST_PERMITS),
                Parameter.between("batch", "pool: the most that a worker takes at once", 1, MOST_PERMITS),
                Parameter.between("hold", "pool: work while holding permits, in tokens of about 2 ns", 0, MOST_TOKENS),
                Parameter.between("think", "pool: work in between, in the same tokens", 0, MOST_TOKENS),
                Parameter.oneOf("holder", "pool: whether a holder keeps its core", List.of("runs", "yields")));
        paces(pace(20, 8), pace(20, 10));
        matchup(SEMAPHORE, List.of(JDK), "pool", "relay");
        matchup(SEMAPHORE_FAIR, List.of(JDK_FAIR), "pool", "relay");
        pays("relay", MachineSuite.handOvers(1, 1));
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        int saturated = Math.max(2, cores);
        var barging = List.of(SEMAPHORE, JDK);
        var all = List.of(SemaphoreContender.values());
        var pool = table.of("pool", "kind", "permits", "batch", "hold", "think", "holder");
        var relay = table.of("relay", "kind");

        pool.row(TOUR, 2, pair, all, PLATFORM, 1, 1, SHORT, SHORT, "runs");
        // Like a limit on requests in flight: holders leave their carriers, and requests differ in size.
        pool.row(QUICK, 32 * cores, cores, barging, VIRTUAL, 4 * cores, 3, 0, 0, "yields");
        relay.row(QUICK, 2, pair, barging, PLATFORM);

        pool.row(FULL, 1, cores, all, PLATFORM, 1, 1, 0, 0, "runs");
        pool.row(FULL, 2, cores, all, PLATFORM, 1, 1, 0, 0, "runs");
        pool.row(FULL, saturated, cores, all, PLATFORM, saturated, 1, 0, 0, "runs");
        pool.row(FULL, saturated, cores, all, VIRTUAL, saturated / 2, 1, LONG, LONG, "runs");
        pool.row(FULL, 4 * cores, cores, all, PLATFORM, saturated / 2, 1, LONG, LONG, "runs");
        pool.row(FULL, 4 * cores, 1, all, PLATFORM, 1, 1, 0, 0, "runs");
        pool.row(FULL, 32 * cores, cores, all, VIRTUAL, 4 * cores, 3, 0, 0, "yields");
        relay.row(FULL, 2, cores, all, PLATFORM);
        relay.row(FULL, 32 * cores, cores, all, VIRTUAL);
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(
                Integer.parseInt(key.params().getOrDefault("batch", "1"))
                        > Integer.parseInt(key.params().getOrDefault("permits", "1")),
                "needs at least as many permits as its batch");
    }
}
