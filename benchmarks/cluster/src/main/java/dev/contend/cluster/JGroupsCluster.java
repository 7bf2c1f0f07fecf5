package dev.contend.cluster;

import dev.contend.cluster.GroupMember.MemberAddress;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Nodes in other JVMs that have formed a group, and run one experiment after another. A node that is unreachable, dies
 * or falls silent makes a call throw {@link ClusterException}, after which the cluster can only be closed.
 */
public final class JGroupsCluster implements AutoCloseable {
    /** Each member has a connection and a thread for every other. */
    public static final int MOST_NODES = 32;

    /** The measure of the time from killing the leader until all other nodes name the next. */
    public static final String FAILOVER = "failover";

    private static final Duration SILENCE = Duration.ofSeconds(4);

    /** JVMs that start together on few cores are slow, and here no host can be lost. */
    private static final Duration SILENCE_ON_LOOPBACK = Duration.ofSeconds(8);

    private final List<NodeProcess> processes = new ArrayList<>();
    private final NodeConnections connections;
    private final Map<Algorithm, String> names = new HashMap<>();
    private long runs;

    private JGroupsCluster(Duration silence) {
        connections = new NodeConnections(silence);
    }

    /** On the first of the hosts that the environment names, and without those on JVMs of its own, which can run the algorithm. */
    public static JGroupsCluster open(int nodes, Algorithm algorithm, Map<String, String> environment)
            throws InterruptedException {
        // Refuses a message that cannot travel before any JVM is started.
        var _ = OwnMessages.admit(algorithm);
        String hosts = environment.getOrDefault(ForkLauncher.HOSTS_VARIABLE, "");
        if (hosts.isEmpty()) {
            return onLoopback(nodes, algorithm);
        }
        return on(
                Pattern.compile(",")
                        .splitAsStream(hosts)
                        .limit(nodes)
                        .map(HostAddress::parse)
                        .toList(),
                Secret.from(environment),
                SILENCE);
    }

    static JGroupsCluster on(List<HostAddress> hosts, Optional<Secret> secret, Duration silence)
            throws InterruptedException {
        var cluster = new JGroupsCluster(silence);
        try {
            hosts.forEach(host -> cluster.connections.add(host, secret));
            cluster.form();
            return cluster;
        } catch (RuntimeException | InterruptedException e) {
            cluster.close();
            throw e;
        }
    }

    private static JGroupsCluster onLoopback(int nodes, Algorithm algorithm) throws InterruptedException {
        var cluster = new JGroupsCluster(SILENCE_ON_LOOPBACK);
        try {
            cluster.startProcesses(nodes, algorithm);
            cluster.form();
            return cluster;
        } catch (RuntimeException | InterruptedException e) {
            cluster.close();
            throw e;
        }
    }

    private void startProcesses(int nodes, Algorithm algorithm) {
        try {
            for (int node = 1; node <= nodes; node++) {
                processes.add(
                        NodeProcess.start(algorithm instanceof UserAlgorithm ? List.of(algorithm.id()) : List.of()));
            }
            for (NodeProcess process : processes) {
                connections.add(process.awaitAddress(), Optional.empty());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With no merge protocol, one member must be there before the others look for it. */
    private void form() throws InterruptedException {
        long group = new Random().nextLong();
        connections.send(1, new NodeRequest.Join(group, 1, connections.size(), List.of()));
        var joined = connections.collect(NodeReply.Joined.class, List.of(1), "could not found a group");
        MemberAddress founder = joined.firstEntry().getValue().endpoint();
        SortedSet<Integer> others = connections.present().tailSet(2);
        others.forEach(node ->
                connections.send(node, new NodeRequest.Join(group, node, connections.size(), List.of(founder))));
        joined.putAll(connections.collect(
                NodeReply.Joined.class, others, "cannot reach " + connections.name(1) + " on port " + founder.port()));
        connections.sendToAll(new NodeRequest.Meet(
                joined.values().stream().map(NodeReply.Joined::endpoint).toList()));
        connections.collect(NodeReply.Met.class, connections.present(), "cannot reach all other nodes");
    }

    /** The nodes are the {@code algorithm}'s, whatever {@link Experiment#newNode} would make. */
    public RunSummary run(Algorithm algorithm, Experiment experiment, long seed, DurationSink durations)
            throws InterruptedException {
        ClusterRun run = begin(algorithm, experiment, seed, durations);
        run.proceed();
        return end(run, durations);
    }

    /**
     * Elects a leader, kills it, and records {@link #FAILOVER}. The leader's JVM is killed if this cluster started it.
     * A node on a host only drops its connections, and lives to serve the next fork. Later runs find the node dead.
     */
    public RunSummary failOver(Algorithm algorithm, DurationSink durations) throws InterruptedException {
        int leader = connections.present().getLast();
        var times = new ArrayList<Long>();
        ClusterRun run = begin(
                algorithm,
                ElectionExperiment.once(algorithm, connections.size(), List.of(1)),
                0,
                (_, time) -> times.add(time));
        run.proceed();
        if (times.size() == 1) {
            run.kill(leader, processes.isEmpty() ? () -> {} : processes.get(leader - 1)::kill);
            run.proceed();
        }
        RunSummary finished = end(run, durations);
        times.stream().skip(1).forEach(time -> durations.record(FAILOVER, time));
        return finished;
    }

    private ClusterRun begin(Algorithm algorithm, Experiment experiment, long seed, DurationSink durations) {
        if (experiment.nodes() != connections.size()) {
            throw new IllegalArgumentException(
                    experiment.nodes() + " nodes cannot run on " + connections.size() + " hosts");
        }
        var run = new ClusterRun(connections, experiment, seed, durations);
        run.begin(++runs, names.computeIfAbsent(algorithm, OwnMessages::admit));
        return run;
    }

    /** Merges the nodes' histograms into {@code durations}. */
    private RunSummary end(ClusterRun run, DurationSink durations) throws InterruptedException {
        RunSummary finished = run.end();
        connections.sendToAll(new NodeRequest.End());
        for (NodeReply.Ended ended : connections
                .collect(NodeReply.Ended.class, connections.present(), "could not end the run")
                .values()) {
            for (NodeReply.Bucket bucket : ended.waits()) {
                LongStream.range(0, bucket.count())
                        .forEach(_ -> durations.record(MutexExperiment.WAIT, bucket.value()));
            }
        }
        return finished;
    }

    /** Returns once the JVMs that it started are gone. */
    @Override
    public void close() {
        processes.forEach(NodeProcess::kill);
        connections.close();
        processes.forEach(NodeProcess::awaitEnd);
    }
}
