package dev.contend.suites.machine;

import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.harness.model.BenchmarkTraits.Cost;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Map;

/** The {@code machine} suite. */
public final class MachineSuite extends TabularSuite {

    private static final String PREFIX = MachineBenchmark.class.getName() + ".";

    /** No computation gets a greater speed-up here than this one. */
    public static final String IDEAL_SPEED_UP = PREFIX + "independentWork";

    public MachineSuite() {
        super(
                "machine",
                "What is the floor here: a compare-and-set, a cache line's trip, park and unpark, the cores' speed-up?",
                MachineBenchmark.class);
        takes(kind("parkUnpark: the two threads"));
        paces(pace(20, 8), pace(50, 8));
        overrunsBy(150);
        explains("compareAndSet", "One compare-and-set that nobody contends for");
        explains("cacheLineTrip", "From a store on one core until another sees it");
        explains("parkUnpark", "From unparking a thread until it runs");
        explains("independentWork", "Threads compute and share nothing");
    }

    /** The floor of a benchmark whose every operation takes a lock that all share. */
    public static List<Cost> compareAndSet() {
        return List.of(new Cost("a compare-and-set", PREFIX + "compareAndSet", false, 1, 1, Map.of()));
    }

    /** The floors of a benchmark in which one thread tells another, so many times in a row. */
    public static List<Cost> handOvers(int perOperation, int perLatency) {
        return List.of(
                new Cost("a cache line's trip", PREFIX + "cacheLineTrip", true, perOperation, perLatency, Map.of()),
                new Cost(
                        "waking a parked thread",
                        PREFIX + "parkUnpark",
                        true,
                        perOperation,
                        perLatency,
                        Map.of(KIND.name(), PLATFORM)));
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        for (CaseTable.In in : List.of(TOUR, FULL)) {
            table.of("compareAndSet").fixedThreads().row(in, 1, pair, List.of());
            table.of("cacheLineTrip").fixedThreads().needingCores(2).row(in, 2, pair, List.of());
        }
        var parkUnpark = table.of("parkUnpark", "kind").fixedThreads();
        var independentWork = table.of("independentWork");
        for (CaseTable.In in : List.of(QUICK, FULL)) {
            for (String kind : List.of(PLATFORM, VIRTUAL)) {
                parkUnpark.row(in, 2, 1, List.of(), kind);
                parkUnpark.row(in, 2, pair, List.of(), kind);
            }
        }
        independentWork.row(QUICK, cores, cores, List.of());
        for (int some : doubling(2, cores)) {
            independentWork.row(FULL, some, some, List.of());
        }
    }
}
