package dev.contend.cli.node;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.OwnAlgorithms;
import dev.contend.cli.common.Terminal;
import dev.contend.cluster.HostAddress;
import dev.contend.cluster.NodeServer;
import dev.contend.cluster.Secret;
import dev.contend.harness.model.input.InputException;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "node",
        description = "One member of a cluster that spans hosts. It serves 'run --hosts' until it is stopped.",
        footer = "%nThe shared secret comes from the file that " + Secret.FILE_VARIABLE + " names, or from "
                + Secret.VARIABLE + ".",
        sortOptions = false)
public final class NodeCommand implements Callable<Integer> {
    private static final int LAST_PORT = HostAddress.LAST_PORT - NodeServer.GROUP_PORTS;

    private final Terminal terminal;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where the other hosts reach this one. Any but loopback, the default, needs a shared secret.")
    private @Nullable String bind;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The node also uses the 63 ports after it. 0 takes any free ones. Default: 7800.")
    private int port = HostAddress.DEFAULT_PORT;

    @Option(
            names = "--impl",
            paramLabel = "CLASS",
            split = ",",
            description = "Your own algorithm, which the node then runs too. No code comes over the network.")
    private List<String> own = new ArrayList<>();

    @Option(names = "--classpath", paramLabel = "PATH", description = "Where that class is on this host.")
    private @Nullable String classpath;

    public NodeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Serves until the process is ended. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<Secret> secret = secret();
        try (NodeServer server = listen(secret)) {
            terminal.print(server.host().text() + "\n");
            terminal.tell("Serving " + (secret.isPresent() ? "those who have the secret" : "this host's users")
                    + ". Give that address to 'contend run --hosts'. Ctrl-C stops the node.");
            server.serve();
        }
        return ExitCode.OK;
    }

    private static Optional<Secret> secret() {
        try {
            return Secret.from(System.getenv());
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private NodeServer listen(Optional<Secret> secret) {
        if (port < 0 || port > LAST_PORT) {
            throw new InputException(
                    "--port " + port + ": give one from 1 to " + LAST_PORT + ", or 0 for any free one.");
        }
        List<UserAlgorithm> algorithms = own.stream()
                .map(name -> OwnAlgorithms.load(name, Optional.ofNullable(classpath)))
                .toList();
        try {
            return new NodeServer(
                    bind == null ? InetAddress.getLoopbackAddress() : InetAddress.getAllByName(bind)[0],
                    port,
                    secret,
                    algorithms);
        } catch (IllegalArgumentException e) {
            throw new InputException((bind == null ? "" : "--bind " + bind + ": ") + e.getMessage(), e);
        } catch (IOException e) {
            throw InputException.of(
                    "cannot listen on " + Objects.requireNonNullElse(bind, "loopback") + ", port " + port,
                    e,
                    "Give --bind an address of this host, and --port a free port.");
        }
    }
}
