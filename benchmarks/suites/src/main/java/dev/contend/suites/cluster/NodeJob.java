package dev.contend.suites.cluster;

import dev.contend.harness.input.InputException;
import dev.contend.harness.job.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code contend node}. */
public final class NodeJob {
    private static final int LAST_PORT = HostAddress.LAST_PORT - NodeServer.GROUP_PORTS;

    private NodeJob() {}

    /** Serves until the process is ended. Without {@code bind} it listens on loopback. */
    public static void serve(@Nullable String bind, int port, Terminal terminal)
            throws IOException, InterruptedException {
        Optional<Secret> secret = secret();
        try (NodeServer server = listen(bind, port, secret)) {
            terminal.print(server.host().text() + "\n");
            terminal.tell("Serving " + (secret.isPresent() ? "those who have the secret" : "this host's users")
                    + ". Give that address to 'contend run --hosts'. Ctrl-C stops the node.");
            server.serve();
        }
    }

    private static Optional<Secret> secret() {
        try {
            return Secret.from(System.getenv());
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static NodeServer listen(@Nullable String bind, int port, Optional<Secret> secret) {
        if (port < 0 || port > LAST_PORT) {
            throw new InputException(
                    "--port " + port + ": give one from 1 to " + LAST_PORT + ", or 0 for any free one.");
        }
        try {
            return new NodeServer(
                    bind == null ? InetAddress.getLoopbackAddress() : InetAddress.getAllByName(bind)[0], port, secret);
        } catch (IllegalArgumentException e) {
            throw new InputException("--bind " + bind + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw InputException.of(
                    "cannot listen on " + Objects.requireNonNullElse(bind, "loopback") + ", port " + port,
                    e,
                    "Give --bind an address of this host, and --port a free port.");
        }
    }
}
