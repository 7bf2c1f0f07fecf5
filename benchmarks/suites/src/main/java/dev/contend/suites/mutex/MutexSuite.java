package dev.contend.suites.mutex;

import static dev.contend.suites.mutex.MutexContender.MUTEX;
import static dev.contend.suites.mutex.MutexContender.MUTEX_FAIR;
import static dev.contend.suites.mutex.MutexContender.READ_WRITE;
import static dev.contend.suites.mutex.MutexContender.REENTRANT;
import static dev.contend.suites.mutex.MutexContender.REENTRANT_FAIR;
import static dev.contend.suites.mutex.MutexContender.RW_MUTEX;
import static dev.contend.suites.mutex.MutexContender.RW_MUTEX_LOCKED;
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
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;

/** The {@code mutex} suite. */
public final class MutexSuite extends TabularSuite {

    static final Contender CONCURRENT_MAP =
            new Contender.Named("concurrent-map", "in cache: a ConcurrentHashMap, and no lock");

    private static final String LONG = "400ns";

    /** A few field updates' worth. With empty sections a lock has several regimes, and stays in one by chance. */
    private static final String SHORT = "100ns";

    private static final int KEYS = 10_000;
    private static final int RATE = 200_000;

    private static final Set<MutexContender> BARGING = EnumSet.of(MUTEX, SYNCHRONIZED, REENTRANT);
    private static final Set<MutexContender> BLOCKING =
            EnumSet.of(MUTEX, MUTEX_FAIR, SYNCHRONIZED, REENTRANT, REENTRANT_FAIR);
    private static final Set<MutexContender> EXCLUSIVE =
            EnumSet.complementOf(EnumSet.of(RW_MUTEX, RW_MUTEX_LOCKED, READ_WRITE, STAMPED));
    private static final List<Contender> FOR_READERS = List.of(RW_MUTEX, RW_MUTEX_LOCKED, MUTEX, READ_WRITE, STAMPED);
    private static final Set<MutexContender> WITH_TIMEOUTS = EnumSet.of(MUTEX, MUTEX_FAIR, REENTRANT, REENTRANT_FAIR);
    private static final List<Contender> FOR_CACHES =
            List.of(RW_MUTEX, RW_MUTEX_LOCKED, MUTEX, SYNCHRONIZED, REENTRANT, READ_WRITE, STAMPED, CONCURRENT_MAP);

    public MutexSuite() {
        super(
                "mutex",
                "Which lock is fastest, and what does it cost in waiting, fairness and processor time?",
                MutexBenchmark.class,
                MutexContender.values(),
                new Contender[] {CONCURRENT_MAP});
        takes(
                KIND,
                Parameter.work("hold", "work while holding the lock"),
                Parameter.work("think", "work before asking for it again"),
                Parameter.between("writes", "readMostly, cache: the percentage of sections that write", 0, 100),
                Parameter.between("size", "the cache's keys, the accounts, or the room in the buffer", 2, 100_000),
                TIMEOUT,
                CANCELS,
                Parameter.between("rate", "fixedRate: requests a second, from all workers", 1000, 20_000_000));
        // Its data is a few cache lines, which a short turn loads again in no time.
        paces(pace(20, 8), pace(25, 12));
        matchup(MUTEX, List.of(SYNCHRONIZED, REENTRANT), "throughput", "accounts", "conditions", "timed");
        matchup(RW_MUTEX, List.of(SYNCHRONIZED, REENTRANT, READ_WRITE, STAMPED), "readMostly", "cache");
        matchup(RW_MUTEX_LOCKED, List.of(SYNCHRONIZED, REENTRANT, READ_WRITE), "readMostly", "cache");
        matchup(MUTEX_FAIR, List.of(REENTRANT_FAIR), "throughput", "conditions", "timed");
        pays("throughput", MachineSuite.compareAndSet());
        madeBy(THE_JDK, "synchronized", "reentrant", "reentrant-fair", "read-write", "stamped", "concurrent-map");
        explains("throughput", "Threads take one lock, update two counters and release it");
        explains("readMostly", "Threads take one lock, and most of the time only read");
        explains("fixedRate", "Requests for the lock arrive at a steady rate, and the score is their median delay");
        explains("cache", "Threads look up and replace entries of a map that the lock guards");
        explains("accounts", "Threads move money between accounts that have a lock each");
        explains("conditions", "Producers and consumers share a bounded buffer, built on the lock and its conditions");
        explains("timed", "Threads take the lock with a timeout, and are sometimes interrupted");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        int saturated = Math.max(2, cores);
        int crowd = 4 * cores;
        int swarm = 32 * cores;
        var throughput = table.of("throughput", "kind", "hold", "think");
        var readMostly = table.of("readMostly", "kind", "hold", "think", "writes");
        var fixedRate = table.of("fixedRate", "kind", "hold", "rate");
        var cache = table.of("cache", "kind", "hold", "think", "writes", "size");
        var accounts = table.of("accounts", "kind", "hold", "think", "size");
        var conditions = table.of("conditions", "kind", "think", "size");
        var timed = table.of("timed", "kind", "hold", "think", "timeout", "cancels");

        throughput.row(TOUR_ONLY, 2, pair, BLOCKING, PLATFORM, SHORT, SHORT);
        throughput.row(QUICK, 2, pair, EXCLUSIVE, PLATFORM, SHORT, SHORT);
        throughput.row(QUICK, crowd, cores, BARGING, PLATFORM, SHORT, SHORT);
        throughput.row(TOUR, swarm, cores, BARGING, VIRTUAL, SHORT, SHORT);
        readMostly.row(QUICK, saturated, cores, FOR_READERS, VIRTUAL, LONG, 0, 10);
        fixedRate.row(QUICK, saturated, cores, List.of(MUTEX, REENTRANT), PLATFORM, LONG, RATE);
        cache.row(QUICK, crowd, cores, FOR_CACHES, PLATFORM, SHORT, LONG, 5, KEYS);

        throughput.row(FULL, 1, cores, BLOCKING, PLATFORM, 0, 0);
        throughput.row(FULL, crowd, cores, BARGING, PLATFORM, 0, 0);
        for (int threads : doubling(2, saturated)) {
            throughput.row(FULL, threads, cores, BARGING, PLATFORM, LONG, LONG);
        }
        for (int fewer : doubling(1, cores)) {
            throughput.row(FULL, crowd, fewer, BARGING, PLATFORM, LONG, LONG);
        }
        throughput.row(FULL, saturated, cores, EXCLUSIVE, PLATFORM, LONG, LONG);
        throughput.row(FULL, crowd, cores, BLOCKING, PLATFORM, LONG, LONG);
        throughput.row(FULL, crowd, cores, BARGING, PLATFORM, 0, LONG);
        throughput.row(FULL, saturated, cores, BARGING, VIRTUAL, 0, LONG);
        throughput.row(FULL, swarm, cores, BARGING, VIRTUAL, 0, LONG);
        throughput.row(FULL, swarm, cores, BLOCKING, VIRTUAL, LONG, LONG);
        for (int threads : List.of(saturated, crowd)) {
            for (String kind : List.of(PLATFORM, VIRTUAL)) {
                readMostly.row(FULL, threads, cores, FOR_READERS, kind, LONG, 0, 10);
            }
            fixedRate.row(FULL, threads, cores, BARGING, PLATFORM, 0, RATE);
            fixedRate.row(FULL, threads, cores, BARGING, PLATFORM, LONG, RATE);
        }
        fixedRate.row(FULL, crowd, cores, BLOCKING, VIRTUAL, 0, RATE);
        cache.row(FULL, crowd, cores, FOR_CACHES, PLATFORM, SHORT, LONG, 5, KEYS);
        cache.row(FULL, swarm, cores, FOR_CACHES, VIRTUAL, SHORT, LONG, 5, KEYS);
        accounts.row(FULL, crowd, cores, BARGING, PLATFORM, SHORT, LONG, 1000);
        accounts.row(FULL, swarm, cores, BARGING, VIRTUAL, SHORT, LONG, 16);
        conditions.row(FULL, crowd, cores, BLOCKING, PLATFORM, LONG, 16);
        conditions.row(FULL, crowd, cores, BARGING, VIRTUAL, LONG, 16);
        timed.row(FULL, crowd, cores, WITH_TIMEOUTS, PLATFORM, "2us", "2us", "20us", 1);
        timed.row(FULL, swarm, cores, List.of(MUTEX, REENTRANT), VIRTUAL, "2us", "2us", "20us", 1);
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(Lock.class, ReadWriteLock.class);
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(isOf(key, "conditions") && threads(key) < 2, "needs 2 threads or more");
    }

    /** A user's lock need have only {@code lock} and {@code unlock}. */
    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        boolean fits = isOf(key, "conditions", "timed")
                ? Contender.labels(isOf(key, "timed") ? WITH_TIMEOUTS : BLOCKING)
                        .contains(contender)
                : isOf(key, "cache") || !contender.equals(CONCURRENT_MAP.label());
        return objectIf(!fits, "is no contender in " + key.shortName());
    }
}
