package dev.contend.cli;

import dev.contend.harness.input.InputException;
import dev.contend.harness.job.ReportJob;
import dev.contend.harness.job.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Write report.html and SVG plots of any results that convert reads.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the required arguments.
final class ReportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "INPUT",
            arity = "1..*",
            description = "A run folder or its CSV; or JMH's JSON, CSV, SCSV, text or console log.")
    private List<Path> inputs = List.of();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder to write to. Only an earlier report in it is replaced.")
    private Path out;

    @Option(
            names = "--versus",
            paramLabel = "PARAM",
            description =
                    "The parameter whose values are the contenders, or method or class. Default: the run's own, else impl.")
    private @Nullable String versus;

    @Option(
            names = "--base",
            paramLabel = "INPUT",
            description = "Results to compare with, as in compare. The options below need it.")
    private @Nullable Path base;

    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (base == null && policy.isGiven()) {
            throw new InputException(
                    "--threshold, --metric, --strict, --fork-noise and --config judge a comparison. Add --base.");
        }
        ReportJob.run(
                new ReportJob.Request(inputs, base, versus, out),
                () -> policy.settings().policy(),
                Contend.builtIn(),
                terminal);
        return Contend.OK;
    }
}
