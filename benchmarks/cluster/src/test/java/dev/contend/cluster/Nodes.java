package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Nodes in the test's own JVM, with real sockets on loopback. */
final class Nodes implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final Duration SILENCE = Duration.ofSeconds(10);

    final List<NodeServer> servers = new ArrayList<>();
    private final Optional<Secret> secret;

    Nodes(int count) throws IOException {
        this(count, Optional.empty(), NodeServer.builtInAnd(List.of()));
    }

    Nodes(int count, Optional<Secret> secret, Map<String, Function<Context, Node>> algorithms) throws IOException {
        this.secret = secret;
        for (int i = 0; i < count; i++) {
            var server = new NodeServer(LOOPBACK, 0, secret, algorithms);
            servers.add(server);
            Thread.ofPlatform().daemon().start(() -> {
                try {
                    server.serve();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
        }
    }

    List<HostAddress> hosts() {
        return servers.stream().map(NodeServer::host).toList();
    }

    JGroupsCluster cluster() throws InterruptedException {
        return JGroupsCluster.on(hosts(), secret, SILENCE);
    }

    /** The messages of 12 entries, checked. */
    static long enter(JGroupsCluster cluster, int nodes) throws InterruptedException {
        var algorithm = MutexAlgorithm.RICART_AGRAWALA;
        var run = cluster.run(
                algorithm, new MutexExperiment(algorithm, nodes, new MutexLoad.High(12), 0), 1, DurationSink.NONE);
        assertThat(run.violations()).isEmpty();
        return run.messages();
    }

    @Override
    public void close() throws IOException {
        for (NodeServer server : servers) {
            server.close();
        }
    }
}
