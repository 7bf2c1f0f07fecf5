package dev.contend.suites.process;

import static dev.contend.suites.process.ProcessContender.CACHED_POOL;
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
import java.util.stream.Stream;

/** The {@code process} suite. */
public final class ProcessSuite extends TabularSuite {

    /** All may be alive at once, and must fit the heap. */
    private static final int MOST_MEMBERS = 100_000;

    /** The forks of a heat are alive together, and share the system's limit on threads. */
    private static final int MOST_PLATFORM_THREADS = 1000;

    /** A turn has at least one whole run of a program, which grows with its members. */
    private static final int MOST_IN_A_PROGRAM = 1000;

    private static final String[] PROGRAMS = {"philosophers", "barber", "banking", "sieve"};

    public ProcessSuite() {
        super(
                "process",
                "What does it cost to run processes in parallel, and to pass a message between two?",
                ProcessBenchmark.class,
                ProcessContender.values());
        takes(
                kind("flat, tree: the thread that starts the members"),
                Parameter.work("think", "a member's work, or that for each message"),
                Parameter.between("branches", "tree: the members of each construct", 2, 1024));
        paces(pace(15, 6), pace(20, 8));
        overrunsBy(2500);
        // The pool's tasks are not processes, since they cannot wait for each other, and so set no target.
        matchup(PAR_VIRTUAL, List.of(EXECUTOR), andPrograms("flat", "tree", "threadRing"));
        matchup(FORK_VIRTUAL, List.of(EXECUTOR), "flat", "tree");
        matchup(PAR_PLATFORM, List.of(JCSP, CACHED_POOL), andPrograms("flat", "tree", "commsTime", "threadRing"));
        madeBy(THE_JDK, "queue-fiber", "executor", "cached-pool", "fork-join-pool");
        madeBy("the JCSP project", "jcsp");
        explains("flat", "A thread runs many tasks in parallel and waits for them");
        explains("tree", "Tasks start tasks and wait for them");
        explains("commsTime", "Four processes pass numbers round a loop");
        explains("threadRing", "One token goes round a ring of processes");
        explains("philosophers", "The dining philosophers, with an arbitrator");
        explains("barber", "The sleeping barber");
        explains("banking", "Accounts that are processes pass transfers to each other");
        explains("sieve", "The sieve of Eratosthenes as a pipeline");
    }

    private static String[] andPrograms(String... methods) {
        return Stream.concat(Stream.of(methods), Stream.of(PROGRAMS)).toArray(String[]::new);
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        var usual = List.of(PAR_VIRTUAL, EXECUTOR);
        var flat = table.of("flat", "kind", "think");
        var tree = table.of("tree", "kind", "think", "branches");
        var commsTime = table.of("commsTime").fixedThreads();
        var ring = table.of("threadRing", "think");

        flat.row(QUICK, 1000, cores, usual, VIRTUAL, "2us");

        flat.row(FULL, 100, cores, List.of(PAR_VIRTUAL, PAR_PLATFORM, EXECUTOR, FORK_JOIN_POOL, JCSP), PLATFORM, 0);
        flat.row(FULL, 1000, 1, usual, VIRTUAL, 0);
        tree.row(FULL, 10_000, cores, List.of(PAR_VIRTUAL, EXECUTOR, FORK_JOIN_POOL), PLATFORM, 0, 10);
        commsTime.row(FULL, CommsTime.MEMBERS, cores, List.of(PAR_FIBER, PAR_BATON, PAR_PLATFORM, JCSP));
        ring.row(FULL, 100, cores, List.of(PAR_FIBER, PAR_VIRTUAL, QUEUE_FIBER, EXECUTOR), 0);

        flat.row(FULL, 1000, cores, List.of(PAR_VIRTUAL, PAR_TRACED, FORK_VIRTUAL, EXECUTOR), VIRTUAL, "2us");
        flat.row(FULL, MOST_MEMBERS, cores, usual, VIRTUAL, "500ns");
        var models = List.of(PAR_VIRTUAL, EXECUTOR, PAR_PLATFORM, CACHED_POOL, PAR_FIBER);
        for (String program : PROGRAMS) {
            table.of(program, "think").row(FULL, 16, cores, models, program.equals("sieve") ? "200ns" : "2us");
        }
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        int most = isOf(key, PROGRAMS) ? MOST_IN_A_PROGRAM : MOST_MEMBERS;
        return objectIf(threads(key) < 2 || threads(key) > most, "takes from 2 to " + most + " threads");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        ProcessContender known =
                Contender.labelled(contender, ProcessContender.values()).orElseThrow();
        boolean communicates = !isOf(key, "flat", "tree");
        return objectIf(communicates && !known.canCommunicate(), "cannot run members that wait for each other")
                .or(() -> objectIf(!communicates && known == QUEUE_FIBER, "is par-fiber where there are no channels"))
                .or(() -> objectIf(
                        known.hasPlatformThreads() && threads(key) > MOST_PLATFORM_THREADS,
                        "needs a platform thread for each member, and is run with at most " + MOST_PLATFORM_THREADS));
    }
}
