package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.election.ElectionAlgorithm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(90)
@EnabledOnOs(OS.LINUX)
class NodeProcessTest {
    private static final String LISTENING = "0A";

    private static List<ProcessHandle> nodesOf(ProcessHandle parent) {
        return parent.children()
                .filter(child -> child.info().commandLine().orElse("").contains("-Xmx64m"))
                .toList();
    }

    /** The columns of the process's own lines in the kernel's tables for a protocol. */
    private static List<String[]> sockets(ProcessHandle process, String protocol) throws IOException {
        var open = new HashSet<String>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException _) {
                    // A JVM opens and closes files of its own, such as those with its container's limits.
                }
            }
        }
        var lines = new ArrayList<String>();
        for (Path table : List.of(Path.of("/proc/net", protocol), Path.of("/proc/net", protocol + "6"))) {
            lines.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
        }
        return lines.stream()
                .map(line -> line.strip().split(" +"))
                .filter(columns -> open.contains("socket:[" + columns[9] + "]"))
                .toList();
    }

    @Test
    void eachNodeIsAJvmWithTwoListenersOnLoopbackAndTheLeadersIsKilled() throws IOException, InterruptedException {
        List<ProcessHandle> nodes;
        try (var cluster = JGroupsCluster.open(3, ElectionAlgorithm.BULLY, Map.of())) {
            assertThat(Nodes.enter(cluster, 3)).isEqualTo(48);
            nodes = nodesOf(ProcessHandle.current());
            assertThat(nodes).hasSize(3);
            for (ProcessHandle node : nodes) {
                assertThat(sockets(node, "udp")).isEmpty();
                List<String[]> tcp = sockets(node, "tcp");
                // The listeners, the fork, and the other two nodes.
                assertThat(tcp).hasSize(5).allMatch(columns -> columns[1].contains("0100007F:"));
                assertThat(tcp)
                        .filteredOn(columns -> columns[3].equals(LISTENING))
                        .hasSize(2);
            }

            var times = new HashMap<String, Long>();
            assertThat(cluster.failOver(ElectionAlgorithm.BULLY, times::put).violations())
                    .isEmpty();
            assertThat(times).containsOnlyKeys(JGroupsCluster.FAILOVER);
            CompletableFuture.anyOf(nodes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                    .join();
            assertThat(nodes).filteredOn(ProcessHandle::isAlive).hasSize(2);
        }
        assertThat(nodes).noneMatch(ProcessHandle::isAlive);
    }

    /** A fork that starts a node and waits. */
    static final class Parent {
        private Parent() {}

        public static void main(String[] args) throws IOException {
            NodeProcess node = NodeProcess.start(List.of());
            IO.println(node.awaitAddress().port());
            node.awaitEnd();
        }
    }

    @Test
    void aNodeEndsWhenItsParentIsKilled() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process parent =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Parent.class.getName()).start();
        try {
            assertThat(parent.inputReader().readLine()).containsOnlyDigits();
            List<ProcessHandle> nodes = nodesOf(parent.toHandle());
            assertThat(nodes).hasSize(1);

            parent.destroyForcibly();
            // A container may have nobody to reap an orphan, which then stays listed, without a command.
            while (nodes.getFirst().info().command().isPresent()) {
                Thread.sleep(10);
            }
        } finally {
            parent.destroyForcibly();
        }
    }
}
