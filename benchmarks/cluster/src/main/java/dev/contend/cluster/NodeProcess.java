package dev.contend.cluster;

import dev.contend.harness.measure.os.Commands;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A node in a JVM of its own on loopback. It ends with its standard input, which ends however its parent does. */
public final class NodeProcess {
    /** What such a JVM may come to, of which most is not heap. */
    public static final long MEMORY = 128L << 20;

    private static final String LISTENING = "listening on ";

    /** C1 alone is warm within a run or two, and then leaves the cores to the nodes. */
    private static final List<String> FLAGS =
            List.of("-Xms16m", "-Xmx64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    private final Process process;

    private NodeProcess(Process process) {
        this.process = process;
    }

    /** The arguments are users' classes of algorithms. */
    public static void main(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
        List<Algorithm> own = new ArrayList<>();
        for (String name : args) {
            own.add(UserAlgorithm.of(Class.forName(name)));
        }
        Thread.ofPlatform().daemon().start(NodeProcess::endWithParent);
        try (var server = new NodeServer(InetAddress.getLoopbackAddress(), 0, Optional.empty(), own)) {
            IO.println(LISTENING + server.host().text());
            // Loads JGroups now, while the other nodes do, and not when it is this one's turn to join.
            Thread.ofPlatform().daemon().start(DeserializationGuard::apply);
            server.serve();
        }
    }

    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // That is an end too.
        }
        Runtime.getRuntime().halt(0);
    }

    /** Returns at once, so that several can start side by side. */
    static NodeProcess start(List<String> classes) throws IOException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), NodeProcess.class.getName()));
        command.addAll(classes);
        return new NodeProcess(Commands.of(command)
                .redirectErrorStream(false)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
    }

    HostAddress awaitAddress() throws IOException {
        BufferedReader output = process.inputReader();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(LISTENING)) {
                return HostAddress.parse(line.substring(LISTENING.length()));
            }
        }
        throw new ClusterException("the JVM of a node ended before it listened: see the fork's log");
    }

    /** With SIGKILL, where there is one. */
    void kill() {
        process.destroyForcibly();
    }

    void awaitEnd() {
        process.onExit().join();
    }
}
