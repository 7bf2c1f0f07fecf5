package dev.contend.cli.history;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.Converter;
import dev.contend.cli.option.PolicyOptions;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.cli.report.Provenance;
import dev.contend.cli.report.ReportWriter;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.format.history.RunDiscovery;
import dev.contend.harness.format.history.RunGrouping;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.Timeline.RunOrder;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.report.page.Report;
import dev.contend.harness.report.page.Report.Fact;
import dev.contend.harness.report.text.HistoryFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Find the steps and slow drifts over many runs.", sortOptions = false)
public final class HistoryCommand implements Callable<Integer> {
    private static final Set<String> OF_ONE_RUN = Set.of("Started", "Commit", "Shard");

    private final Terminal terminal;

    @Parameters(arity = "1..*", paramLabel = "INPUT", description = "Run folders, result files, or folders of them.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--order",
            paramLabel = "ORDER",
            converter = OrderName.class,
            description = "commit, time or given. Default: the first of these that every run allows.")
    private @Nullable RunOrder order;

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

    public HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    static final class OrderName extends Converter<RunOrder> {
        OrderName() {
            super(text -> Spelling.constant(RunOrder.class, text));
        }
    }

    static final class FormatName extends Converter<HistoryFormat> {
        FormatName() {
            super(text -> Spelling.constant(HistoryFormat.class, text));
        }
    }

    @Override
    public Integer call() throws IOException {
        Policy policy = ProjectSettings.load(config).policy().overriddenBy(threshold, metrics, null, null);
        if (out != null) {
            ReportWriter.requireRoom(out, List.of());
        }
        var skipped = new ArrayList<String>();
        Map<HistoryRun, Source> nights = RunGrouping.of(read(inputs, skipped::add, terminal), skipped::add);
        if (nights.isEmpty()) {
            throw new InputException("No input holds any results. "
                    + String.join(" ", skipped.subList(0, Math.min(1, skipped.size()))));
        }
        var timeline = RunOrdering.of(List.copyOf(nights.keySet()), order, Path.of("."));
        var history = History.of(timeline, run -> requireNonNull(nights.get(run)), policy)
                .withNotes(format == HistoryFormat.TABLE ? List.of() : skipped);
        if (format != HistoryFormat.CSV) {
            skipped.forEach(terminal::tell);
        }
        format.write(history, terminal.out());
        format.leftOut(history).lines().forEach(terminal::tell);
        if (out != null) {
            terminal.out().flush();
            ReportWriter.onRequest(out, terminal::tell, report(inputs, history));
        }
        return ExitCode.of(history.passed());
    }

    /** It has no results of its own, and its environment is what all the run folders state between them. */
    private static Report report(List<Path> inputs, History history) {
        List<HistoryRun> runs = history.timeline().runs();
        var facts = new ArrayList<Fact>();
        facts.add(new Fact(
                "Runs",
                runs.size() + ", from " + Privacy.withoutPaths(runs.getFirst().label()) + " to "
                        + Privacy.withoutPaths(runs.getLast().label())));
        facts.add(new Fact("Order", Spelling.spelling(history.timeline().order())));
        Provenance.of(runs.stream().map(HistoryRun::path).toList(), List.of())
                .environment()
                .forEach((name, value) -> {
                    if (!OF_ONE_RUN.contains(name)) {
                        facts.add(new Fact(name, value));
                    }
                });
        return new Report(
                "The history of " + Provenance.title(inputs),
                new Results(List.of(), Results.DEFAULT_VERSUS, List.of()),
                null,
                history,
                facts,
                null,
                List.of());
    }

    private static Map<HistoryRun, Source> read(List<Path> inputs, Consumer<String> skipped, Terminal terminal) {
        var files = new LinkedHashMap<HistoryRun, Source>();
        var keys = new HashMap<ResultKey, ResultKey>();
        for (HistoryRun found : RunDiscovery.in(inputs)) {
            for (Sources.Dated dated : Sources.readRuns(found.path())) {
                Source source = dated.source();
                if (source.results().isEmpty()) {
                    skipped.accept(found.path() + " holds no results, and is skipped.");
                } else {
                    source.warnings().forEach(terminal::tell);
                    HistoryRun run = dated.time() == null
                            ? found
                            : new HistoryRun(
                                    found.path(),
                                    found.name() + "#" + files.size(),
                                    dated.commit(),
                                    dated.time(),
                                    found.listed(),
                                    true);
                    files.put(run, scoresOf(source, keys));
                }
            }
        }
        return files;
    }

    /** Without the forks, and with keys that all runs share, so that many large runs fit in memory. */
    private static Source scoresOf(Source source, Map<ResultKey, ResultKey> keys) {
        List<Result> results = source.results().stream()
                .map(result -> new Result(
                        keys.computeIfAbsent(result.key(), Function.identity()),
                        result.metrics().stream()
                                .map(metric -> new Metric(
                                        metric.name(), metric.unit(), metric.better(), metric.estimate(), List.of()))
                                .toList(),
                        List.of(),
                        result.setup(),
                        result.failure(),
                        result.warnings()))
                .toList();
        return new Source(
                source.name(),
                results,
                source.cpuModel(),
                source.machineCores(),
                List.of(),
                source.coverage(),
                source.ambiguity());
    }
}
