package dev.contend.suites.async;

import static dev.contend.suites.async.AsyncContender.CALLBACKS;
import static dev.contend.suites.async.AsyncContender.EXECUTOR;
import static dev.contend.suites.async.AsyncContender.FIBERS;
import static dev.contend.suites.async.AsyncContender.FIBERS_BATON;
import static dev.contend.suites.async.AsyncContender.FIBERS_BLOCKING;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Optional;

/** The {@code async} suite. */
public final class AsyncSuite extends TabularSuite {

    private static final int CLIENTS = 16;
    private static final String WORK = "2us";

    public AsyncSuite() {
        super(
                "async",
                "What does I/O cost with callbacks, fibers and threads, and how long does an urgent handler wait?",
                AsyncBenchmark.class,
                AsyncContender.values());
        takes(
                Parameter.work("think", "file, loopback: work on each result"),
                Parameter.between("bytes", "file, loopback: a block or message, a multiple of 8", 8, 65_536),
                Parameter.between("burst", "urgent: microseconds between a computation's yields", 1, 100_000));
        paces(pace(20, 5), pace(20, 8));
        overrunsBy(300);
        var threads = List.of(AsyncContender.VIRTUAL, AsyncContender.PLATFORM);
        matchup(CALLBACKS, List.of(EXECUTOR), "loopback");
        matchup(FIBERS, threads, "file", "loopback");
        matchup(FIBERS_BLOCKING, threads, "file", "loopback");
        madeBy(THE_JDK, "executor", "virtual", "platform");
        explains("file", "Tasks read blocks of a cached file");
        explains("loopback", "Tasks exchange messages with a server on this machine");
        explains("urgent", "The score is how long an urgent handler waits beside a long computation");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var virtual = AsyncContender.VIRTUAL;
        var platform = AsyncContender.PLATFORM;
        var file = table.of("file", "bytes", "think");
        var loopback = table.of("loopback", "bytes", "think");
        var urgent = table.of("urgent", "burst");

        // A fork that does I/O needs twice as long to warm up.
        urgent.row(QUICK, 1, cores, List.of(CALLBACKS, FIBERS, platform), 5_000);

        // For want of time, only one case has every contender.
        file.row(FULL, CLIENTS, cores, List.of(CALLBACKS, FIBERS, virtual, platform), 4096, WORK);
        loopback.row(FULL, CLIENTS, cores, List.of(AsyncContender.values()), 64, WORK);
        loopback.row(FULL, CLIENTS, 1, List.of(FIBERS, virtual), 64, WORK);
        urgent.row(FULL, 1, cores, List.of(CALLBACKS, FIBERS, FIBERS_BATON, virtual, platform), 5_000);
        urgent.row(FULL, 1, 1, List.of(FIBERS, virtual, platform), 5_000);
        urgent.row(FULL, 1, cores, List.of(CALLBACKS, FIBERS), 100);
    }

    /** The kernel's side of I/O, and the clock, go on while a JVM is stopped. */
    @Override
    public Pairing pairing(String benchmark) {
        return Pairing.FORKS;
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(
                Integer.parseInt(key.params().getOrDefault("bytes", "0")) % Long.BYTES != 0,
                "needs bytes to be a multiple of 8");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(
                isOf(key, "urgent") && AsyncContender.labelled(contender).isOnlyForIo(), "is a contender only in I/O");
    }
}
