package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LostHostTest {
    @Test
    void aHostWithoutANodeIsNamed() throws IOException {
        try (var nodes = new Nodes(2)) {
            nodes.servers.get(1).close();

            assertThatThrownBy(nodes::cluster)
                    .isInstanceOf(ClusterException.class)
                    .hasMessageStartingWith("node 2 (" + nodes.hosts().get(1).text() + ") ");
        }
    }

    @Test
    void anUnreachableNetworkIsNotTakenForAnotherSecret() throws IOException {
        try (var withoutRoute = new Socket() {
            @Override
            public void connect(SocketAddress node, int timeout) throws SocketException {
                throw new SocketException("Network is unreachable");
            }
        }) {
            var node = new InetSocketAddress(Nodes.LOOPBACK, HostAddress.DEFAULT_PORT);

            assertThatThrownBy(() -> NodeSocket.connect(withoutRoute, node, Optional.empty()))
                    .isInstanceOf(ConnectException.class)
                    .hasMessage("Network is unreachable");
        }
    }

    @Test
    void aHostThatDiesInARunIsNamedAndTheOthersServeOn() throws IOException, InterruptedException {
        try (var nodes = new Nodes(3);
                var cluster = nodes.cluster()) {
            var algorithm = MutexAlgorithm.LAMPORT;
            var endless = new MutexExperiment(algorithm, 3, new MutexLoad.High(Long.MAX_VALUE), 0);
            var death = CompletableFuture.runAsync(
                    () -> {
                        try {
                            nodes.servers.get(2).close();
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    },
                    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS));

            assertThatThrownBy(() -> cluster.run(algorithm, endless, 1, DurationSink.NONE))
                    .isInstanceOf(ClusterException.class)
                    .hasMessageStartingWith("node 3 (" + nodes.hosts().get(2).text() + ") has died");
            death.join();
            try (var rest = JGroupsCluster.on(nodes.hosts().subList(0, 2), Optional.empty(), Nodes.SILENCE)) {
                assertThat(Nodes.enter(rest, 2)).isEqualTo(24);
            }
        }
    }

    /** The node's end of the next connection. It says only what the test makes it. */
    private static CompletableFuture<NodeSocket> answer(ServerSocket listener) {
        return CompletableFuture.supplyAsync(() -> {
            try {
                return NodeSocket.accept(listener.accept(), Optional.empty());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Test
    void aHostThatFallsSilentIsNamedEvenWhileAnotherTalks() throws IOException {
        try (var listener = new ServerSocket(0, 0, Nodes.LOOPBACK);
                var connections = new NodeConnections(Duration.ofMillis(200))) {
            var host = HostAddress.parse("localhost:" + listener.getLocalPort());
            var talking = answer(listener);
            connections.add(host, Optional.empty());
            var mute = answer(listener);
            connections.add(host, Optional.empty());

            try (NodeSocket first = talking.join();
                    NodeSocket second = mute.join()) {
                assertThatThrownBy(() -> {
                            while (true) {
                                first.send(NodeReply.class, new NodeReply.Met());
                                first.flush();
                                connections.await();
                                connections.poll(Duration.ofMillis(10).toNanos());
                            }
                        })
                        .hasMessage("node 2 (" + host.text() + ") stopped answering");
                assertThat(second.receive(NodeRequest.class)).isEqualTo(new NodeRequest.Ping());
            }
        }
    }
}
