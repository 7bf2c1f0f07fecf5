package dev.contend.cli;

import dev.contend.harness.job.Terminal;
import dev.contend.suites.cluster.HostAddress;
import dev.contend.suites.cluster.NodeJob;
import dev.contend.suites.cluster.Secret;
import java.io.IOException;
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
final class NodeCommand implements Callable<Integer> {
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

    NodeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        NodeJob.serve(bind, port, terminal);
        return Contend.OK;
    }
}
