package dev.contend.suites.process;

import static dev.contend.suites.process.ProcessContender.EXECUTOR;
import static dev.contend.suites.process.ProcessContender.FORK_JOIN_POOL;
import static dev.contend.suites.process.ProcessContender.FORK_VIRTUAL;
import static dev.contend.suites.process.ProcessContender.JCSP;
import static dev.contend.suites.process.ProcessContender.PAR_BATON;
import static dev.contend.suites.process.ProcessContender.PAR_FIBER;
import static dev.contend.suites.process.ProcessContender.PAR_PLATFORM;
import static dev.contend.suites.process.ProcessContender.PAR_TRACED;
import static dev.contend.suites.process.ProcessContender.PAR_VIRTUAL;
import static dev.contend.suites.process.ProcessContender.QUEUE_FIBER;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.util.List;
import java.util.Optional;

/** The {@code process} suite. */
public final class ProcessSuite extends TabularSuite {

    /** All may be alive at once, and must fit the heap. */
    private static final int MOST_MEMBERS = 100_000;

    /** The forks of a heat are alive together, and share the system's limit on threads. */
    private static final int MOST_PLATFORM_THREADS = 1000;

    public ProcessSuite() {
        super(
                "process",
                "What does it cost to run processes in parallel, and to pass a message between two?",
                ProcessBenchmark.class,
                ProcessContender.values());
        takes(
                kind("flat, tree: the thread that starts the members"),
                Parameter.between("think", "flat, tree: each member's work, in tokens of about 2 ns", 0, 10_000),
                Parameter.between("branches", "tree: the members of each construct", 2, 1024));
        paces(pace(15, 6), pace(20, 8));
        overrunsBy(2500);
        // The pool's tasks are not processes, since they cannot wait for each other, and so set no target.
        matchup(PAR_VIRTUAL, List.of(EXECUTOR), "flat", "tree", "threadRing");
        matchup(FORK_VIRTUAL, List.of(EXECUTOR), "flat", "tree");
        matchup(PAR_PLATFORM, List.of(JCSP), "flat", "tree", "commsTime", "threadRing");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var usual = List.of(PAR_VIRTUAL, EXECUTOR);
        var flat = table.of("flat", "kind", "think");
        var tree = table.of("tree", "kind", "think", "branches");
        var commsTime = table.of("commsTime").fixedThreads();
        var ring = table.of("threadRing");

        flat.row(QUICK, 1000, cores, usual, VIRTUAL, 0);

        flat.row(FULL, 2, cores, usual, VIRTUAL, 0);
        flat.row(FULL, 100, cores, List.of(PAR_VIRTUAL, PAR_PLATFORM, EXECUTOR, FORK_JOIN_POOL, JCSP), PLATFORM, 0);
        flat.row(FULL, 100, 1, usual, PLATFORM, 0);
        flat.row(FULL, 1000, 1, usual, VIRTUAL, 0);
        flat.row(FULL, 1000, cores, List.of(PAR_VIRTUAL, PAR_TRACED, PAR_FIBER, FORK_VIRTUAL, EXECUTOR), VIRTUAL, 0);
        flat.row(FULL, MOST_MEMBERS, cores, usual, VIRTUAL, 0);
        flat.row(FULL, MOST_MEMBERS, cores, usual, PLATFORM, 0);
        tree.row(FULL, 10_000, cores, List.of(PAR_VIRTUAL, FORK_VIRTUAL, EXECUTOR, FORK_JOIN_POOL), PLATFORM, 0, 10);
        commsTime.row(FULL, CommsTime.MEMBERS, cores, List.of(PAR_FIBER, PAR_BATON, PAR_VIRTUAL, PAR_PLATFORM, JCSP));
        ring.row(FULL, 100, cores, List.of(PAR_FIBER, PAR_BATON, PAR_VIRTUAL, PAR_PLATFORM, QUEUE_FIBER, EXECUTOR));
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(
                threads(key) < 2 || threads(key) > MOST_MEMBERS, "takes from 2 to " + MOST_MEMBERS + " threads");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        ProcessContender known =
                Contender.labelled(contender, ProcessContender.values()).orElseThrow();
        boolean communicates = isOf(key, "commsTime", "threadRing");
        return objectIf(communicates && !known.canCommunicate(), "cannot run members that wait for each other")
                .or(() -> objectIf(!communicates && known == QUEUE_FIBER, "is par-fiber where there are no channels"))
                .or(() -> objectIf(
                        known.hasPlatformThreads() && threads(key) > MOST_PLATFORM_THREADS,
                        "needs a platform thread for each member, and is run with at most " + MOST_PLATFORM_THREADS));
    }
}
