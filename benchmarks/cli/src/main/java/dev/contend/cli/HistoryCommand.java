package dev.contend.cli;

import dev.contend.harness.compare.Policy;
import dev.contend.harness.history.Order;
import dev.contend.harness.input.Names;
import dev.contend.harness.job.HistoryJob;
import dev.contend.harness.job.Terminal;
import dev.contend.harness.report.HistoryFormat;
import dev.contend.harness.settings.ProjectSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Find the steps and slow drifts over many runs.", sortOptions = false)
final class HistoryCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(arity = "1..*", paramLabel = "INPUT", description = "Run folders, result files, or folders of them.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--order",
            paramLabel = "ORDER",
            converter = OrderName.class,
            description = "commit, time or given. Default: the first of these that every run allows.")
    private @Nullable Order order;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            converter = PolicyOptions.Share.class,
            description = "The least change that matters. Default: 5%%.")
    private @Nullable Double threshold;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            split = ",",
            description = "A secondary metric to follow as well. May be repeated.")
    private List<String> metrics = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatName.class,
            description = "table (the default), csv, markdown or json.")
    private HistoryFormat format = HistoryFormat.TABLE;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The project's settings. Default: contend.toml, if there is one.")
    private @Nullable Path config;

    @Option(names = "--out", paramLabel = "DIR", description = "Also write report.html and plots of the trends there.")
    private @Nullable Path out;

    HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Policy policy = ProjectSettings.load(config).policy().overriddenBy(threshold, metrics, null, null);
        return HistoryJob.run(inputs, order, policy, format, out, terminal) ? Contend.OK : Contend.FAILED;
    }

    static final class OrderName extends Converter<Order> {
        OrderName() {
            super(text -> Names.constant(Order.class, text));
        }
    }

    static final class FormatName extends Converter<HistoryFormat> {
        FormatName() {
            super(text -> Names.constant(HistoryFormat.class, text));
        }
    }
}
