package dev.contend.harness.job;

import dev.contend.harness.compare.Policy;
import dev.contend.harness.folder.Manifest;
import dev.contend.harness.history.History;
import dev.contend.harness.history.Order;
import dev.contend.harness.history.Run;
import dev.contend.harness.history.Runs;
import dev.contend.harness.history.Timeline;
import dev.contend.harness.input.Names;
import dev.contend.harness.page.Fact;
import dev.contend.harness.page.Report;
import dev.contend.harness.read.Sources;
import dev.contend.harness.report.HistoryFormat;
import dev.contend.harness.result.Results;
import dev.contend.harness.result.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code contend history}. */
public final class HistoryJob {
    private static final Set<String> OF_ONE_RUN = Set.of("Started", "Commit", "Shard");

    private HistoryJob() {}

    /**
     * Returns whether no series ends worse than it began.
     *
     * @param order null for the best that the runs allow
     * @param out the folder for a report, or null for none
     */
    public static boolean run(
            List<Path> inputs,
            @Nullable Order order,
            Policy policy,
            HistoryFormat format,
            @Nullable Path out,
            Terminal terminal)
            throws IOException {
        if (out != null) {
            Drawing.requireRoom(out, List.of());
        }
        var timeline = Timeline.of(Runs.in(inputs), order, Path.of("."));
        var history = History.of(timeline, run -> read(run, terminal), policy);
        format.write(history, terminal.out());
        format.leftOut(history).lines().forEach(terminal::tell);
        if (out != null) {
            terminal.out().flush();
            Drawing.onRequest(out, terminal::tell, report(inputs, history));
        }
        return history.passed();
    }

    /** It has no results of its own, and its environment is what all the run folders state between them. */
    private static Report report(List<Path> inputs, History history) {
        List<Run> runs = history.timeline().runs();
        var facts = new ArrayList<Fact>();
        facts.add(new Fact(
                "Runs",
                runs.size() + ", from " + Manifest.withoutPaths(runs.getFirst().label()) + " to "
                        + Manifest.withoutPaths(runs.getLast().label())));
        facts.add(new Fact("Order", Names.spelling(history.timeline().order())));
        Provenance.of(runs.stream().map(Run::path).toList(), List.of())
                .environment()
                .forEach((name, value) -> {
                    if (!OF_ONE_RUN.contains(name)) {
                        facts.add(new Fact(name, value));
                    }
                });
        return new Report(
                "The history of " + ReportJob.title(inputs),
                new Results(List.of(), Results.DEFAULT_VERSUS, List.of()),
                null,
                history,
                facts,
                null,
                List.of());
    }

    private static Source read(Run run, Terminal terminal) {
        Source source = Sources.read(run.path());
        source.warnings().forEach(terminal::tell);
        return source;
    }
}
