package dev.contend.suites.mutex;

import static dev.contend.suites.mutex.MutexContender.MUTEX;
import static dev.contend.suites.mutex.MutexContender.MUTEX_FAIR;
import static dev.contend.suites.mutex.MutexContender.READ_WRITE;
import static dev.contend.suites.mutex.MutexContender.REENTRANT;
import static dev.contend.suites.mutex.MutexContender.REENTRANT_FAIR;
import static dev.contend.suites.mutex.MutexContender.STAMPED;
import static dev.contend.suites.mutex.MutexContender.SYNCHRONIZED;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;
import static dev.contend.suites.table.CaseTable.In.TOUR_ONLY;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;

/** The {@code mutex} suite. */
public final class MutexSuite extends TabularSuite {

    /** Tokens: about half a microsecond. */
    private static final int LONG = 200;

    /** A few field updates' worth. With empty sections a lock has several regimes, and stays in one by chance. */
    private static final int SHORT = 50;

    private static final int RATE = 200_000;

    private static final Set<MutexContender> BARGING = EnumSet.of(MUTEX, SYNCHRONIZED, REENTRANT);
    private static final Set<MutexContender> BLOCKING =
            EnumSet.of(MUTEX, MUTEX_FAIR, SYNCHRONIZED, REENTRANT, REENTRANT_FAIR);
    private static final Set<MutexContender> EXCLUSIVE = EnumSet.complementOf(EnumSet.of(READ_WRITE, STAMPED));
    private static final Set<MutexContender> FOR_READERS =
            EnumSet.of(MUTEX, SYNCHRONIZED, REENTRANT, READ_WRITE, STAMPED);

    public MutexSuite() {
        super(
                "mutex",
                "Which lock is fastest, and what does it cost in waiting, fairness and processor time?",
                MutexBenchmark.class,
                MutexContender.values());
        takes(
                KIND,
                Parameter.between("hold", "work while holding the lock, in tokens of about 2 ns", 0, MOST_TOKENS),
                Parameter.between("think", "work before asking for it again, in the same tokens", 0, MOST_TOKENS),
                Parameter.between("writes", "readMostly: the percentage of sections that write", 0, 100),
                Parameter.between("rate", "fixedRate: requests a second, from all workers", 1000, 20_000_000));
        // Its data is a few cache lines, which a short turn loads again in no time.
        paces(pace(20, 8), pace(25, 12));
        matchup(MUTEX, List.of(SYNCHRONIZED, REENTRANT), "throughput", "readMostly");
        matchup(MUTEX_FAIR, List.of(REENTRANT_FAIR), "throughput");
        pays("throughput", MachineSuite.compareAndSet());
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        int saturated = Math.max(2, cores);
        int crowd = 4 * cores;
        var throughput = table.of("throughput", "kind", "hold", "think");
        var readMostly = table.of("readMostly", "kind", "hold", "think", "writes");
        var fixedRate = table.of("fixedRate", "kind", "hold", "rate");

        throughput.row(TOUR_ONLY, 2, pair, BLOCKING, PLATFORM, SHORT, SHORT);
        throughput.row(QUICK, 2, pair, EXCLUSIVE, PLATFORM, SHORT, SHORT);
        throughput.row(QUICK, crowd, cores, BARGING, PLATFORM, SHORT, SHORT);
        throughput.row(TOUR, 32 * cores, cores, BARGING, VIRTUAL, SHORT, SHORT);
        readMostly.row(QUICK, saturated, cores, List.of(MUTEX, STAMPED), VIRTUAL, LONG, 0, 10);
        fixedRate.row(QUICK, saturated, cores, List.of(MUTEX, REENTRANT), PLATFORM, LONG, RATE);

        for (int threads : doubling(1, saturated)) {
            throughput.row(FULL, threads, cores, EXCLUSIVE, PLATFORM, 0, 0);
        }
        throughput.row(FULL, crowd, cores, EXCLUSIVE, PLATFORM, 0, 0);
        for (int fewer : doubling(1, cores)) {
            throughput.row(FULL, crowd, fewer, BLOCKING, PLATFORM, 0, 0);
        }
        throughput.row(FULL, saturated, cores, EXCLUSIVE, PLATFORM, LONG, LONG);
        throughput.row(FULL, 1, cores, BLOCKING, VIRTUAL, 0, 0);
        throughput.row(FULL, saturated, cores, EXCLUSIVE, VIRTUAL, 0, 0);
        for (int hold : List.of(0, LONG)) {
            for (int think : List.of(0, LONG)) {
                throughput.row(FULL, saturated, cores, BLOCKING, PLATFORM, hold, think);
                throughput.row(FULL, crowd, cores, BLOCKING, PLATFORM, hold, think);
                throughput.row(FULL, saturated, cores, BLOCKING, VIRTUAL, hold, think);
                throughput.row(FULL, 32 * cores, cores, BLOCKING, VIRTUAL, hold, think);
            }
        }
        for (String kind : List.of(PLATFORM, VIRTUAL)) {
            readMostly.row(FULL, saturated, cores, FOR_READERS, kind, LONG, 0, 10);
            readMostly.row(FULL, crowd, cores, FOR_READERS, kind, LONG, 0, 10);
        }
        fixedRate.row(FULL, saturated, cores, EXCLUSIVE, PLATFORM, LONG, RATE);
        for (int hold : List.of(0, LONG)) {
            fixedRate.row(FULL, saturated, cores, BLOCKING, PLATFORM, hold, RATE);
            fixedRate.row(FULL, crowd, cores, BLOCKING, PLATFORM, hold, RATE);
            fixedRate.row(FULL, crowd, cores, BLOCKING, VIRTUAL, hold, RATE);
        }
    }

    @Override
    public Optional<Class<?>> entrantType() {
        return Optional.of(Lock.class);
    }

    /** Every lock can run every benchmark. */
    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return Optional.empty();
    }
}
