package dev.contend.suites.distributed;

import dev.contend.cluster.JGroupsCluster;
import dev.contend.cluster.NodeProcess;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.run.Profile;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the distributed suites share. */
abstract class NetworkSuite extends TabularSuite {
    static final String NETWORK = "network";
    private static final String LOAD = "load";

    /** A run of a broadcasting algorithm grows with the square of this, and must end within a turn's deadline. */
    private static final int MOST_NODES = 256;

    private static final int FORKS_IN_THE_SIMULATOR = 2;
    private static final Duration TURN_OF_A_CLUSTER = Duration.ofMillis(500);

    private final List<Algorithm> algorithms;

    /** @param loads what a low and a high load are */
    NetworkSuite(String name, String question, Class<?> benchmarks, Algorithm[] algorithms, String loads) {
        super(
                name,
                question,
                benchmarks,
                Stream.of(algorithms).map(NetworkSuite::contender).toArray(Contender[]::new));
        this.algorithms = List.of(algorithms);
        takes(
                Parameter.oneOf(
                        NETWORK,
                        Stream.of(Testbed.values()).map(Testbed::description).collect(Collectors.joining("; ")),
                        Contender.labels(List.of(Testbed.values()))),
                Parameter.between(Results.NODES, "how many nodes there are", 2, MOST_NODES),
                Parameter.oneOf(
                        LOAD,
                        loads,
                        Stream.of(LoadLevel.values()).map(LoadLevel::label).toList()));
        paces(pace(20, 6), pace(20, 6));
    }

    private static Contender contender(Algorithm algorithm) {
        return new Contender.Named(algorithm.name(), algorithm.description());
    }

    /** The rows of a suite's one benchmark. The nodes are an axis of their own, so there is always one thread. */
    record NodeRows(CaseTable table, String method, int cores) {
        /** One for each number of nodes. */
        void rows(CaseTable.In in, Testbed testbed, LoadLevel demand, List<? extends Algorithm> entered, int... nodes) {
            for (int count : nodes) {
                table.of(method, NETWORK, Results.NODES, LOAD)
                        .fixedThreads()
                        .row(
                                in,
                                1,
                                cores,
                                entered.stream().map(NetworkSuite::contender).toList(),
                                testbed.label(),
                                count,
                                demand.label());
            }
        }
    }

    /** What counts in the simulator is the same however it is compiled, and the optimising compiler needs seconds for it. */
    @Override
    public final List<String> jvmArgs(ResultKey key) {
        return testbedOf(key) == Testbed.SIMULATED ? List.of("-XX:TieredStopAtLevel=1") : List.of();
    }

    @Override
    public final Pace pace(Profile profile, ResultKey key) {
        return switch (testbedOf(key)) {
            case SIMULATED -> pace(20, 4);
            case THREADS -> pace(profile);
            case JGROUPS -> Pace.adaptive(TURN_OF_A_CLUSTER, TURN_OF_A_CLUSTER, 3);
        };
    }

    @Override
    public final int forks(Profile profile, ResultKey key) {
        return testbedOf(key).hasVirtualTime() ? FORKS_IN_THE_SIMULATOR : super.forks(profile, key);
    }

    @Override
    public final Optional<Class<?>> entrantContext(Class<?> entrant) {
        return Node.class.isAssignableFrom(entrant) ? Optional.of(Context.class) : Optional.empty();
    }

    private static Testbed testbedOf(ResultKey key) {
        return Testbed.named(param(key, NETWORK));
    }

    private static int nodesOf(ResultKey key) {
        return Integer.parseInt(param(key, Results.NODES));
    }

    @Override
    public final long memoryOfChildren(ResultKey key) {
        return testbedOf(key) == Testbed.JGROUPS ? nodesOf(key) * NodeProcess.MEMORY : 0;
    }

    @Override
    public final Map<String, List<String>> paramsOnHosts(RunOptions options) {
        return HostsOption.params(options, System.getenv());
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        return objectIf(
                testbedOf(key) == Testbed.JGROUPS && nodesOf(key) > JGroupsCluster.MOST_NODES,
                "runs on JGroups with up to " + JGroupsCluster.MOST_NODES + " nodes");
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return algorithms.stream()
                .filter(algorithm -> algorithm.id().equals(contender) && nodesOf(key) < algorithm.fewestNodes())
                .map(algorithm -> "needs at least " + algorithm.fewestNodes() + " nodes")
                .findFirst();
    }
}
