package dev.contend.suites.channel;

import static dev.contend.suites.channel.ChannelContender.ARRAY;
import static dev.contend.suites.channel.ChannelContender.CHANNEL;
import static dev.contend.suites.channel.ChannelContender.DISRUPTOR;
import static dev.contend.suites.channel.ChannelContender.DISRUPTOR_YIELD;
import static dev.contend.suites.channel.ChannelContender.JCSP;
import static dev.contend.suites.channel.ChannelContender.JCTOOLS;
import static dev.contend.suites.channel.ChannelContender.JCTOOLS_BLOCKING;
import static dev.contend.suites.channel.ChannelContender.JOX;
import static dev.contend.suites.channel.ChannelContender.KOTLIN;
import static dev.contend.suites.channel.ChannelContender.LINKED;
import static dev.contend.suites.channel.ChannelContender.ONE_TO_ONE;
import static dev.contend.suites.channel.ChannelContender.QUEUES;
import static dev.contend.suites.channel.ChannelContender.SYNCHRONOUS;
import static dev.contend.suites.channel.ChannelContender.TRANSFER;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;
import static dev.contend.suites.table.CaseTable.In.TOUR;

import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import dev.contend.suites.worker.ThreadKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;

/** The {@code channel} suite. */
public final class ChannelSuite extends TabularSuite {

    /** No sender gets further ahead than the largest, so more would change nothing. */
    static final Parameter CAPACITY = Parameter.between("capacity", "the elements that a channel holds", 0, 65_536)
            .or(Capacity.UNBOUNDED_NAME);

    static final Parameter THINK =
            Parameter.work("think", "each worker's work for an element; in a pool, a producer's");
    static final String WORK = "500ns";
    static final String EXECUTOR = "executor";

    private static final String LOOPS = "loops";
    private static final String[] POOLS = {"workerPool", "poolAtRate", "bursts"};
    private static final int STAGES = 100;

    /** Far more than one producer keeps busy. */
    private static final int IDLE_WORKERS = 100;

    /** Each library that has a channel of the case's capacity, since the planner drops the others. */
    private static final Set<ChannelContender> RIVALS =
            EnumSet.of(CHANNEL, SYNCHRONOUS, ARRAY, LINKED, TRANSFER, JOX, JCTOOLS);

    public ChannelSuite() {
        super(
                "channel",
                "Which channel or queue is fastest, and what does it cost in latency, fairness and processor time?",
                ChannelBenchmark.class,
                ChannelContender.values());
        takes(
                KIND,
                CAPACITY,
                THINK,
                Parameter.work("job", "a pool's work for each element"),
                Parameter.between("producers", "how many feed a pool, beside its threads", 1, 1000),
                Parameter.oneOf("pool", "what a pool's workers are", List.of(LOOPS, EXECUTOR)),
                Parameter.between("rate", "poolAtRate: jobs a second", 1000, 20_000_000),
                Parameter.between("burst", "bursts: the jobs in each", 1, 100_000));
        paces(pace(20, 8), pace(20, 10));
        // Peers that never sleep are summed up apart. Kotlin's coroutines are not threads, and set no target.
        String[] all = Stream.concat(Stream.of(Topology.values()).map(Topology::method), Stream.of(POOLS))
                .toArray(String[]::new);
        matchup(CHANNEL, EnumSet.of(SYNCHRONOUS, ARRAY, LINKED, TRANSFER, JOX, JCSP, DISRUPTOR), all);
        matchup(CHANNEL, EnumSet.of(JCTOOLS, JCTOOLS_BLOCKING, DISRUPTOR_YIELD), all);
        pays("pingPong", MachineSuite.handOvers(1, 2));
        madeBy(THE_JDK, "synchronous", "array", "linked", "transfer");
        madeBy("SoftwareMill", "jox");
        madeBy("the JCSP project", "jcsp");
        madeBy("JetBrains", "kotlin");
        madeBy("the JCTools project", "jctools", "jctools-blocking");
        madeBy("LMAX", "disruptor", "disruptor-yield");
        explains("oneToOne", "One thread sends to another through the queue");
        explains("pingPong", "One element goes back and forth between two threads");
        explains("manyToOne", "Many threads send to one");
        explains("oneToMany", "One thread sends to many");
        explains("manyToMany", "Half of the threads send, and half receive");
        explains("requestReply", "Clients send to one server, and each waits for its reply");
        explains("chain", "Each thread passes elements on to the next");
        explains("pairs", "Independent pairs of threads have a queue each");
        explains("workerPool", "Producers feed a pool of workers as fast as they can");
        explains("poolAtRate", "Jobs reach a pool at a steady rate, and the score is their median delay");
        explains("bursts", "Jobs reach an idle pool in bursts");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int crowd = 4 * cores;
        int swarm = 32 * cores;
        var oneToOne = table.of("oneToOne", "kind", "capacity", "think").fixedThreads();
        var pingPong = table.of("pingPong", "kind", "capacity", "think").fixedThreads();
        var manyToOne = table.of("manyToOne", "kind", "capacity", "think");
        var oneToMany = table.of("oneToMany", "kind", "capacity", "think");
        var manyToMany = table.of("manyToMany", "kind", "capacity", "think");
        var requestReply = table.of("requestReply", "kind", "capacity", "think");
        var chain = table.of("chain", "kind", "capacity", "think");
        var pairs = table.of("pairs", "kind", "capacity", "think");

        // The last peer of each is for a capacity that the others cannot have.
        oneToOne.row(TOUR, 2, Math.min(2, cores), EnumSet.of(CHANNEL, ARRAY, LINKED, TRANSFER), PLATFORM, 1024, WORK);
        manyToMany.row(TOUR, swarm, cores, EnumSet.of(CHANNEL, ARRAY, LINKED, SYNCHRONOUS), VIRTUAL, 16, WORK);
        chain.row(QUICK, STAGES, cores, EnumSet.of(CHANNEL, ARRAY, TRANSFER), VIRTUAL, 0, WORK);

        oneToOne.row(FULL, 2, cores, rivalsAnd(ONE_TO_ONE, DISRUPTOR, DISRUPTOR_YIELD), PLATFORM, 1024, 0);
        oneToOne.row(FULL, 2, cores, RIVALS, VIRTUAL, 0, 0);
        chain.row(FULL, STAGES, cores, rivalsAnd(KOTLIN), VIRTUAL, 0, 0);
        pairs.row(FULL, swarm, cores, RIVALS, VIRTUAL, 16, 0);

        oneToOne.row(FULL, 2, cores, RIVALS, VIRTUAL, 0, WORK);
        pingPong.row(FULL, 2, cores, rivalsAnd(JCSP), PLATFORM, 0, WORK);
        manyToOne.row(FULL, crowd, cores, rivalsAnd(JCTOOLS_BLOCKING, DISRUPTOR), PLATFORM, 1024, WORK);
        oneToMany.row(FULL, crowd, cores, RIVALS, VIRTUAL, Capacity.UNBOUNDED, WORK);
        for (int fewer : doubling(1, cores)) {
            manyToMany.row(FULL, crowd, fewer, RIVALS, PLATFORM, 1024, WORK);
        }
        chain.row(FULL, STAGES, cores, rivalsAnd(KOTLIN), VIRTUAL, 16, WORK);
        requestReply.row(FULL, crowd, cores, RIVALS, PLATFORM, 0, "2us");
        requestReply.row(FULL, swarm, cores, RIVALS, VIRTUAL, 0, "2us");
        pools(table, cores);
    }

    private static void pools(CaseTable table, int cores) {
        int crowd = 4 * cores;
        // Half of what the cores can do, when one of them is the producer's.
        int rate = 25_000 * Math.max(1, cores - 1);
        var saturated = table.of("workerPool", "kind", "capacity", "pool", "producers", "think", "job");
        var atRate = table.of("poolAtRate", "kind", "capacity", "pool", "producers", "rate", "job");
        var bursts = table.of("bursts", "kind", "capacity", "pool", "producers", "burst", "think", "job");

        for (String pool : List.of(LOOPS, EXECUTOR)) {
            saturated.row(QUICK, crowd, cores, RIVALS, PLATFORM, 256, pool, 1, WORK, "5us");
            for (String kind : List.of(PLATFORM, VIRTUAL)) {
                saturated.row(FULL, crowd, cores, RIVALS, kind, 256, pool, 2, WORK, "5us");
                saturated.row(FULL, IDLE_WORKERS, cores, RIVALS, kind, 256, pool, 1, "5us", "2us");
            }
            atRate.row(FULL, crowd, cores, RIVALS, PLATFORM, 256, pool, 1, rate, "20us");
        }
        atRate.row(FULL, IDLE_WORKERS, cores, RIVALS, VIRTUAL, 256, LOOPS, 1, rate, "20us");
        bursts.row(FULL, crowd, cores, RIVALS, PLATFORM, 256, LOOPS, 1, 32, "100us", "2us");
    }

    private static Set<ChannelContender> rivalsAnd(ChannelContender first, ChannelContender... others) {
        Set<ChannelContender> all = EnumSet.of(first, others);
        all.addAll(RIVALS);
        return all;
    }

    @Override
    public List<Class<?>> entrantTypes() {
        return List.of(BlockingQueue.class);
    }

    @Override
    public Optional<String> entrantArgument() {
        return Optional.of(CAPACITY.name());
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(isOf(key, "pairs") && threads(key) % 2 != 0, "needs an even number of threads")
                .or(() -> objectIf(threads(key) < 2 && !isOf(key, POOLS), "needs 2 threads or more"));
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        Capacity capacity = Capacity.named(param(key, "capacity"));
        SharedEnds ends = Topology.ofBenchmark(key.benchmark())
                .map(Topology::sharedEnds)
                .orElseGet(() -> SharedEnds.of(Integer.parseInt(param(key, "producers")), threads(key)));
        boolean executor = EXECUTOR.equals(key.params().get("pool"));
        return ChannelContender.labelled(contender)
                .flatMap(known -> known.objection(ends, capacity, ThreadKind.named(param(key, "kind")))
                        .or(() -> objectIf(
                                executor && (!QUEUES.contains(known) || (known == TRANSFER && capacity.isRendezvous())),
                                "is no BlockingQueue of that capacity, which an executor needs"))
                        .or(() -> objectIf(
                                known == KOTLIN && isOf(key, "poolAtRate"),
                                "would keep a thread waiting for each arrival")));
    }
}
