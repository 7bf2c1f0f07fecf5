package dev.contend.suites.channel;

import static dev.contend.suites.channel.ChannelContender.ARRAY;
import static dev.contend.suites.channel.ChannelContender.CHANNEL;
import static dev.contend.suites.channel.ChannelContender.DISRUPTOR;
import static dev.contend.suites.channel.ChannelContender.DISRUPTOR_YIELD;
import static dev.contend.suites.channel.ChannelContender.JCSP;
import static dev.contend.suites.channel.ChannelContender.JCTOOLS;
import static dev.contend.suites.channel.ChannelContender.JOX;
import static dev.contend.suites.channel.ChannelContender.KOTLIN;
import static dev.contend.suites.channel.ChannelContender.LINKED;
import static dev.contend.suites.channel.ChannelContender.ONE_TO_ONE;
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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;

/** The {@code channel} suite. */
public final class ChannelSuite extends TabularSuite {

    /** No sender gets further ahead than the largest, so more would change nothing. */
    static final Parameter CAPACITY = Parameter.between("capacity", "the elements that a channel holds", 0, 65_536)
            .or(Capacity.UNBOUNDED_NAME);

    private static final int STAGES = 100;

    public ChannelSuite() {
        super(
                "channel",
                "Which channel or queue is fastest, and what does it cost in latency, fairness and processor time?",
                ChannelBenchmark.class,
                ChannelContender.values());
        takes(KIND, CAPACITY);
        paces(pace(20, 8), pace(20, 10));
        // Peers that never sleep are summed up apart. Kotlin's coroutines are not threads, and set no target.
        String[] all = Stream.of(Topology.values()).map(Topology::method).toArray(String[]::new);
        matchup(CHANNEL, EnumSet.of(SYNCHRONOUS, ARRAY, LINKED, TRANSFER, JOX, JCSP), all);
        matchup(ONE_TO_ONE, EnumSet.of(ARRAY, LINKED, JOX, JCSP, DISRUPTOR), all);
        matchup(ONE_TO_ONE, EnumSet.of(JCTOOLS, DISRUPTOR_YIELD), all);
        pays("pingPong", MachineSuite.handOvers(1, 2));
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int crowd = 4 * cores;
        var oneToOne = table.of("oneToOne", "kind", "capacity").fixedThreads();
        var pingPong = table.of("pingPong", "kind", "capacity").fixedThreads();
        var manyToOne = table.of("manyToOne", "kind", "capacity");
        var oneToMany = table.of("oneToMany", "kind", "capacity");
        var manyToMany = table.of("manyToMany", "kind", "capacity");
        var chain = table.of("chain", "kind", "capacity");
        var pairs = table.of("pairs", "kind", "capacity");

        // The last peer of each is for a capacity that the others cannot have.
        oneToOne.row(TOUR, 2, Math.min(2, cores), EnumSet.of(CHANNEL, ARRAY, LINKED, TRANSFER), PLATFORM, 1024);
        manyToMany.row(TOUR, 32 * cores, cores, EnumSet.of(CHANNEL, ARRAY, LINKED, SYNCHRONOUS), VIRTUAL, 16);
        chain.row(QUICK, STAGES, cores, EnumSet.of(CHANNEL, ARRAY, TRANSFER), VIRTUAL, 0);

        // For want of time, a case leaves out peers that are slower than another peer in it or in cases like it.
        oneToOne.row(FULL, 2, cores, without(JCSP), PLATFORM, 1024);
        oneToOne.row(FULL, 2, cores, without(JCSP, KOTLIN, DISRUPTOR), VIRTUAL, 16);
        manyToOne.row(FULL, crowd, cores, without(JCSP, KOTLIN), VIRTUAL, Capacity.UNBOUNDED);
        oneToMany.row(FULL, crowd, cores, without(JCSP, KOTLIN), VIRTUAL, 16);
        for (int threads : doubling(4, crowd)) {
            manyToMany.row(FULL, threads, cores, without(JCSP, JOX), PLATFORM, 1024);
        }
        for (int fewer : doubling(1, cores)) {
            manyToMany.row(FULL, crowd, fewer, without(JCSP, JOX), PLATFORM, 1024);
        }
        manyToMany.row(FULL, crowd, cores, without(JCSP, KOTLIN, JOX), VIRTUAL, 0);
        pingPong.row(FULL, 2, cores, without(JCSP), PLATFORM, 0);
        pingPong.row(FULL, 2, cores, without(JCSP, KOTLIN, JOX), VIRTUAL, 0);
        chain.row(FULL, STAGES, cores, EnumSet.allOf(ChannelContender.class), VIRTUAL, 0);
        chain.row(FULL, STAGES, cores, without(JCSP, KOTLIN, DISRUPTOR), VIRTUAL, 1024);
        pairs.row(FULL, 32 * cores, cores, without(JCSP, KOTLIN, DISRUPTOR, LINKED), VIRTUAL, 16);
    }

    private static Set<ChannelContender> without(ChannelContender first, ChannelContender... others) {
        return EnumSet.complementOf(EnumSet.of(first, others));
    }

    @Override
    public Optional<Class<?>> entrantType() {
        return Optional.of(BlockingQueue.class);
    }

    @Override
    public Optional<String> entrantArgument() {
        return Optional.of(CAPACITY.name());
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(isOf(key, "pairs") && threads(key) % 2 != 0, "needs an even number of threads")
                .or(() -> objectIf(threads(key) < 2, "needs 2 threads or more"));
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return ChannelContender.labelled(contender)
                .flatMap(known -> known.objection(
                        Topology.ofBenchmark(key.benchmark()),
                        Capacity.named(param(key, "capacity")),
                        ThreadKind.named(param(key, "kind"))));
    }
}
