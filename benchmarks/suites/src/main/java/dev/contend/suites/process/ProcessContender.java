package dev.contend.suites.process;

import dev.contend.fiber.Scheduler;
import dev.contend.process.Execution;
import dev.contend.process.Trace;
import dev.contend.suites.crew.Contender;
import java.util.function.Supplier;

/** A parallel construct, and the rendezvous that its members use. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ProcessContender implements Contender {
    PAR_VIRTUAL("Par on virtual threads", par(() -> Execution.VIRTUAL_THREADS), Link::ofChannel),
    PAR_TRACED(
            "the same, with a new Trace for each run",
            par(() -> Execution.VIRTUAL_THREADS.traced(Trace.create())),
            Link::ofChannel),
    PAR_PLATFORM("Par on platform threads", par(() -> Execution.PLATFORM_THREADS), Link::ofChannel),
    PAR_FIBER("Par on fibers with a carrier of their own", par(ProcessContender::ownCarrier), Link::ofChannel),
    PAR_BATON("Par on fibers that pass a baton", par(() -> Execution.fibers(Scheduler.baton())), Link::ofChannel),
    FORK_VIRTUAL("Fork and join on virtual threads", fork(() -> Execution.VIRTUAL_THREADS), Link::ofChannel),
    FORK_PLATFORM("Fork and join on platform threads", fork(() -> Execution.PLATFORM_THREADS), Link::ofChannel),
    FORK_FIBER(
            "Fork and join on fibers with a carrier of their own", fork(ProcessContender::ownCarrier), Link::ofChannel),
    QUEUE_FIBER("par-fiber, with SynchronousQueue for the channels", par(ProcessContender::ownCarrier), Link::ofQueue),
    EXECUTOR(
            "Executors.newVirtualThreadPerTaskExecutor(), with SynchronousQueue",
            ExecutorConstruct::new,
            Link::ofQueue),
    FORK_JOIN_POOL("RecursiveAction in the common ForkJoinPool", ForkJoinConstruct::new, Link::ofQueue),
    JCSP("JCSP's Parallel, reused, with one2one channels", JcspConstruct::new, Link::ofJcsp);

    private final String description;
    private final Supplier<Construct> constructs;
    private final Supplier<Link> links;

    ProcessContender(String description, Supplier<Construct> constructs, Supplier<Link> links) {
        this.description = description;
        this.constructs = constructs;
        this.links = links;
    }

    private static Supplier<Construct> par(Supplier<Execution> executions) {
        return () -> new ContendConstruct(executions, false);
    }

    private static Supplier<Construct> fork(Supplier<Execution> executions) {
        return () -> new ContendConstruct(executions, true);
    }

    private static Execution ownCarrier() {
        return Execution.fibers(Scheduler.ownCarrier());
    }

    @Override
    public String description() {
        return description;
    }

    boolean hasPlatformThreads() {
        return this == PAR_PLATFORM || this == FORK_PLATFORM || this == JCSP;
    }

    /** A pool runs no more members at once than it has threads. */
    boolean canCommunicate() {
        return this != FORK_JOIN_POOL;
    }

    Construct construct() {
        return constructs.get();
    }

    Link link() {
        return links.get();
    }
}
