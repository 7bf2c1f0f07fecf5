package dev.contend.suites.process;

import dev.contend.fiber.Scheduler;
import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import dev.contend.process.Trace;
import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveAction;
import java.util.function.Supplier;
import org.jcsp.lang.CSProcess;
import org.jcsp.lang.Parallel;

/** A parallel construct, and the rendezvous that its members use. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum ProcessContender implements Contender {
    PAR_VIRTUAL("Par on virtual threads", par(() -> Execution.VIRTUAL_THREADS), RendezvousAdapter::ofChannel),
    PAR_TRACED(
            "Par on virtual threads, with a new Trace for each run",
            par(() -> Execution.VIRTUAL_THREADS.traced(Trace.create())),
            RendezvousAdapter::ofChannel),
    PAR_PLATFORM("Par on platform threads", par(() -> Execution.PLATFORM_THREADS), RendezvousAdapter::ofChannel),
    PAR_FIBER(
            "Par on fibers with a carrier of their own",
            par(ProcessContender::ownCarrier),
            RendezvousAdapter::ofChannel),
    PAR_BATON(
            "Par on fibers that pass a baton",
            par(() -> Execution.fibers(Scheduler.baton())),
            RendezvousAdapter::ofChannel),
    FORK_VIRTUAL(
            "Fork and join on virtual threads", fork(() -> Execution.VIRTUAL_THREADS), RendezvousAdapter::ofChannel),
    FORK_PLATFORM(
            "Fork and join on platform threads", fork(() -> Execution.PLATFORM_THREADS), RendezvousAdapter::ofChannel),
    FORK_FIBER(
            "Fork and join on fibers with a carrier of their own",
            fork(ProcessContender::ownCarrier),
            RendezvousAdapter::ofChannel),
    QUEUE_FIBER(
            "par-fiber, with SynchronousQueue for the channels",
            par(ProcessContender::ownCarrier),
            RendezvousAdapter::ofQueue),
    EXECUTOR(
            "Executors.newVirtualThreadPerTaskExecutor(), with SynchronousQueue",
            ExecutorConstruct::new,
            RendezvousAdapter::ofQueue),
    CACHED_POOL(
            "Executors.newCachedThreadPool(), reused, with SynchronousQueue",
            CachedPoolConstruct::new,
            RendezvousAdapter::ofQueue),
    FORK_JOIN_POOL("RecursiveAction in the common ForkJoinPool", ForkJoinConstruct::new, RendezvousAdapter::ofQueue),
    JCSP("JCSP's Parallel, reused, with one2one channels", JcspConstruct::new, RendezvousAdapter::ofJcsp);

    private final String description;
    private final Supplier<Construct> constructs;
    private final Supplier<RendezvousAdapter> links;

    ProcessContender(String description, Supplier<Construct> constructs, Supplier<RendezvousAdapter> links) {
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
        return this == PAR_PLATFORM || this == FORK_PLATFORM || this == JCSP || this == CACHED_POOL;
    }

    /** A pool runs no more members at once than it has threads. */
    boolean canCommunicate() {
        return this != FORK_JOIN_POOL;
    }

    Construct construct() {
        return constructs.get();
    }

    RendezvousAdapter link() {
        return links.get();
    }

    /** One that several members send on. */
    RendezvousAdapter sharedLink() {
        return switch (this) {
            case JCSP -> RendezvousAdapter.ofSharedJcsp();
            case QUEUE_FIBER, EXECUTOR, CACHED_POOL -> RendezvousAdapter.ofSharedQueue();
            default -> link();
        };
    }

    /** {@code Par}, or {@code Fork} and its join. Nested ones inherit the execution, and so stay in one group or trace. */
    private record ContendConstruct(Supplier<Execution> executions, boolean forks) implements Construct {
        @Override
        public RepeatableProcess parallel(List<RepeatableProcess> members) {
            List<Body> bodies = bodies(members);
            return forks ? () -> Fork.start(executions.get(), bodies).join() : () -> Par.run(executions.get(), bodies);
        }

        @Override
        public RepeatableProcess nested(List<RepeatableProcess> members) {
            List<Body> bodies = bodies(members);
            return forks ? () -> Fork.start(bodies).join() : () -> Par.run(bodies);
        }

        private static List<Body> bodies(List<RepeatableProcess> members) {
            return members.stream().<Body>map(member -> _ -> member.run()).toList();
        }
    }

    /** An executor for each run, with a virtual thread for each task. Closing it joins them, and the futures hold failures. */
    static final class ExecutorConstruct implements Construct {
        @Override
        public RepeatableProcess parallel(List<RepeatableProcess> members) {
            List<Callable<Boolean>> tasks = tasks(members);
            return () -> {
                var futures = new ArrayList<Future<Boolean>>(tasks.size());
                try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                    for (Callable<Boolean> task : tasks) {
                        futures.add(executor.submit(task));
                    }
                }
                for (Future<Boolean> future : futures) {
                    WindowTimer.Ending.of(future).await();
                }
            };
        }
    }

    private static List<Callable<Boolean>> tasks(List<RepeatableProcess> members) {
        return members.stream()
                .<Callable<Boolean>>map(member -> () -> {
                    member.run();
                    return true;
                })
                .toList();
    }

    /** Platform threads that are kept between runs, and added whenever none is free. */
    private static final class CachedPoolConstruct implements Construct {
        private final ExecutorService pool =
                Executors.newCachedThreadPool(ThreadKind.PLATFORM.builder().factory());

        @Override
        public RepeatableProcess parallel(List<RepeatableProcess> members) {
            List<Callable<Boolean>> tasks = tasks(members);
            return () -> {
                for (Future<Boolean> future : pool.invokeAll(tasks)) {
                    WindowTimer.Ending.of(future).await();
                }
            };
        }

        @Override
        public void close() {
            pool.close();
        }
    }

    /** Tasks in the common pool, with the caller's help. The members are split in halves, so that a thief takes many at once. */
    private static final class ForkJoinConstruct implements Construct {
        @Override
        public RepeatableProcess parallel(List<RepeatableProcess> members) {
            return () -> new Range(members, 0, members.size()).invoke();
        }

        @SuppressWarnings("serial") // Never serialised.
        private static final class Range extends RecursiveAction {
            private final List<RepeatableProcess> members;
            private final int from;
            private final int to;

            Range(List<RepeatableProcess> members, int from, int to) {
                this.members = members;
                this.from = from;
                this.to = to;
            }

            @Override
            protected void compute() {
                if (to - from == 1) {
                    members.get(from).runUnchecked();
                } else {
                    int middle = (from + to) >>> 1;
                    invokeAll(new Range(members, from, middle), new Range(members, middle, to));
                }
            }
        }
    }

    /** JCSP's {@code Parallel}, built once and run again and again as its manual advises: it keeps its threads between runs. */
    private static final class JcspConstruct implements Construct {
        private final List<Parallel> built = new ArrayList<>();

        @Override
        public RepeatableProcess parallel(List<RepeatableProcess> members) {
            var parallel = new Parallel(members.stream()
                    .<CSProcess>map(member -> member::runUnchecked)
                    .toArray(CSProcess[]::new));
            built.add(parallel);
            return parallel::run;
        }

        @Override
        public void close() {
            built.forEach(Parallel::releaseAllThreads);
        }
    }
}
