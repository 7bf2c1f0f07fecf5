package dev.contend.cli.report;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.PolicyOptions;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.format.folder.SavedRun;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.report.page.Report;
import dev.contend.suites.Suites;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
public final class ReportCommand implements Callable<Integer> {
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

    public ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (base == null && policy.isGiven()) {
            throw new InputException(
                    "--threshold, --metric, --strict, --fork-noise and --config judge a comparison. Add --base.");
        }
        Source source = Sources.readAll(inputs);
        Report.requireRoomFor(source.results().size());
        ReportWriter.requireRoom(out, inputs);
        ReportWriter.onRequest(out, terminal::tell, describe(source));
        return ExitCode.OK;
    }

    private Report describe(Source source) {
        List<SavedRun> runs =
                inputs.stream().flatMap(input -> SavedRun.in(input).stream()).toList();
        var warnings = new ArrayList<>(source.warnings());
        List<Result> all = source.results().stream()
                .map(result -> withLatencies(result, runs, warnings::add))
                .toList();
        String usual =
                runs.stream().flatMap(run -> run.versus().stream()).findFirst().orElse(Results.DEFAULT_VERSUS);
        ContenderDetection contenders = versus == null
                ? ContenderDetection.guessed(usual, all, base == null, warnings::add)
                : ContenderDetection.named(versus, all);
        Results results = contenders.arrange(
                all,
                Suites.all().stream()
                        .flatMap(suite -> suite.matchups().stream())
                        .toList());
        warnings.forEach(terminal::tell);
        Provenance provenance = Provenance.of(inputs, all);
        String title = Provenance.title(inputs);

        if (base == null) {
            return provenance.report(title, results, null, warnings);
        }
        Source older = Sources.read(base);
        older.warnings().forEach(terminal::tell);
        Comparison comparison =
                ResultComparator.compare(older, source, policy.settings().policy());
        if (!comparison.passed()) {
            terminal.tell("The comparison does not pass. For an exit code that says so, use 'contend compare'.");
        }
        warnings.removeAll(comparison.notes());
        return provenance
                .against(Provenance.of(List.of(base), older.results()))
                .report(
                        title + " against " + Provenance.title(List.of(base)),
                        results,
                        contenders.arrange(comparison),
                        warnings)
                .against(contenders.arrange(older.results(), List.of()).all());
    }

    private static Result withLatencies(Result result, List<SavedRun> runs, Consumer<String> warn) {
        List<Latencies> latencies = runs.stream()
                .flatMap(run -> run.latencies(result.key(), warn).stream())
                .toList();
        return result.failure() != null || latencies.isEmpty()
                ? result
                : new Result(result.key(), result.metrics(), latencies, result.setup(), null, result.warnings());
    }
}
