package dev.contend.harness.job;

import dev.contend.harness.compare.Comparison;
import dev.contend.harness.compare.Judge;
import dev.contend.harness.compare.Policy;
import dev.contend.harness.folder.SavedRun;
import dev.contend.harness.page.Report;
import dev.contend.harness.read.Sources;
import dev.contend.harness.result.Latencies;
import dev.contend.harness.result.Result;
import dev.contend.harness.result.Results;
import dev.contend.harness.result.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code contend report}. */
public final class ReportJob {
    private ReportJob() {}

    /**
     * What to report on, and where.
     *
     * @param base null for no comparison
     * @param versus null to take it from the run, or to guess
     */
    public record Request(
            List<Path> inputs,
            @Nullable Path base,
            @Nullable String versus,
            Path out) {}

    /** The policy is asked for only if there is a base. */
    public static void run(Request request, Supplier<Policy> policy, BuiltIn builtIn, Terminal terminal) {
        Source source = Sources.readAll(request.inputs());
        Drawing.requireRoom(request.out(), request.inputs());
        Drawing.onRequest(request.out(), terminal::tell, describe(request, source, policy, builtIn, terminal));
    }

    private static Report describe(
            Request request, Source source, Supplier<Policy> policy, BuiltIn builtIn, Terminal terminal) {
        List<SavedRun> runs = request.inputs().stream()
                .flatMap(input -> SavedRun.in(input).stream())
                .toList();
        var warnings = new ArrayList<>(source.warnings());
        List<Result> all = source.results().stream()
                .map(result -> withLatencies(result, runs, warnings::add))
                .toList();
        String usual =
                runs.stream().flatMap(run -> run.versus().stream()).findFirst().orElse(Results.DEFAULT_VERSUS);
        Contenders contenders = request.versus() == null
                ? Contenders.guessed(usual, all, request.base() == null, warnings::add)
                : Contenders.named(request.versus(), all);
        Results results = contenders.arrange(
                all,
                builtIn.suites().stream()
                        .flatMap(suite -> suite.matchups().stream())
                        .toList());
        warnings.forEach(terminal::tell);
        Provenance provenance = Provenance.of(request.inputs(), all);
        String title = title(request.inputs());
        Path basePath = request.base();
        if (basePath == null) {
            return provenance.report(title, results, null, warnings);
        }
        Source base = Sources.read(basePath);
        base.warnings().forEach(terminal::tell);
        Comparison comparison = Judge.compare(base, source, policy.get());
        if (!comparison.passed()) {
            terminal.tell("The comparison does not pass. For an exit code that says so, use 'contend compare'.");
        }
        warnings.removeAll(comparison.notes());
        return provenance
                .against(Provenance.of(List.of(basePath), base.results()))
                .report(
                        title + " against " + title(List.of(basePath)),
                        results,
                        contenders.arrange(comparison),
                        warnings);
    }

    /** The inputs' own names, which give away nothing of the machine. */
    static String title(List<Path> inputs) {
        String first =
                String.valueOf(inputs.getFirst().toAbsolutePath().normalize().getFileName());
        return inputs.size() == 1 ? first : first + " and " + (inputs.size() - 1) + " more";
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
