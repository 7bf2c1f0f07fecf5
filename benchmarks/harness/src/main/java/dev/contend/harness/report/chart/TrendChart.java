package dev.contend.harness.report.chart;

import dev.contend.harness.analysis.history.Change;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.format.write.FileNames;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.text.DisplayNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One series of a history, run by run, with the runs between which it changed shaded. */
final class TrendChart {
    private final DisplayNames names;
    private final Map<HistoryRun, String> labels = new HashMap<>();

    private TrendChart(History history) {
        names = new DisplayNames(history.trends().stream().map(Trend::key).toList(), Results.DEFAULT_VERSUS);
        List<HistoryRun> runs = history.timeline().runs();
        int shared = sharedFolder(runs.stream()
                .filter(run -> run.commit() == null)
                .map(HistoryRun::label)
                .toList());
        runs.forEach(run ->
                labels.put(run, DisplayNames.printable(run.label().substring(run.commit() == null ? shared : 0))));
    }

    static List<Chart> of(History history) {
        var charts = new TrendChart(history);
        return history.trends().stream()
                .filter(trend -> trend.runs() > 0)
                .map(charts::describe)
                .toList();
    }

    /** The length of the folder that starts all the paths, which would crowd out the names of their files. */
    private static int sharedFolder(List<String> paths) {
        String folder = paths.stream().findFirst().orElse("");
        for (String path : paths) {
            while (!folder.isEmpty()
                    && !(path.startsWith(folder)
                            && path.length() > folder.length()
                            && "/\\".indexOf(folder.charAt(folder.length() - 1)) >= 0)) {
                folder = folder.substring(0, folder.length() - 1);
            }
        }
        return folder.length();
    }

    private Chart describe(Trend trend) {
        List<HistoryRun> runs = trend.scores().stream().map(Trend.Score::run).toList();
        var up = ChartAxes.scores(
                trend.unit(), trend.better(), trend.scores().stream().mapToDouble(Trend.Score::value));
        var builder = new ChartBuilder(
                ChartAxes.categories(runs.stream().map(this::label)).put("name", "runs, oldest first"),
                up.put("scale", true));
        var scores =
                ChartBuilder.paint(builder.add("line", "score"), Styles.PLAIN).putArray("data");
        var outliers = new ArrayList<Integer>();
        for (Trend.Score score : trend.scores()) {
            if (trend.outliers().contains(score.run())) {
                outliers.add(scores.size());
            }
            scores.add(ChartBuilder.round(score.value()));
        }
        if (!outliers.isEmpty()) {
            var aside = ChartBuilder.paint(builder.add("scatter", "set aside as an outlier"), Styles.PLAIN)
                    .put("symbol", "diamond")
                    .put("symbolSize", 15)
                    .putArray("data");
            outliers.forEach(index -> aside.addArray().add(index).add(scores.get(index)));
        }
        trend.changes().forEach(change -> mark(builder, change, runs));
        if (trend.changes().isEmpty()) {
            builder.say(
                    trend.judged()
                            ? "No change was found."
                            : "Too few runs to judge: it takes " + History.LEAST_RUNS + ".");
        }
        boolean primary = trend.metric().equals(Metric.PRIMARY);
        ResultKey key = trend.key();
        var named = new TreeMap<>(key.params());
        if (!primary) {
            named.put("·metric", trend.metric());
        }
        return builder.finish(
                new Heading(
                        "trend_"
                                + FileNames.of(
                                        new ResultKey(key.benchmark(), key.mode(), key.threads(), key.cores(), named)),
                        Chart.Kind.TREND,
                        names.of(key) + (primary ? "" : ": " + DisplayNames.printable(trend.metric()))),
                Stream.of(key));
    }

    private void mark(ChartBuilder builder, Change change, List<HistoryRun> runs) {
        String name = change.worse() ? "got worse" : "got better";
        var style = change.worse() ? ChangeChart.WORSE : ChangeChart.BETTER;
        int from = runs.indexOf(change.from());
        int to = runs.indexOf(change.to());
        var line = ChartBuilder.paint(builder.add("line", name), style).putArray("data");
        line.addArray().add(from).add(ChartBuilder.round(change.before()));
        line.addArray().add(to).add(ChartBuilder.round(change.after()));
        ChartBuilder.shade(ChartBuilder.paint(builder.add("scatter", name), style), from, to);
        builder.say(String.format(
                Locale.ROOT,
                "A %s for the %s of %+.1f%% [%+.1f%%, %+.1f%%] between %s and %s.",
                change.kind() == Change.Kind.DRIFT ? "drift" : "step",
                change.worse() ? "worse" : "better",
                100 * change.share().value(),
                100 * change.share().low(),
                100 * change.share().high(),
                label(change.from()),
                label(change.to())));
    }

    private String label(HistoryRun run) {
        return Objects.requireNonNull(labels.get(run));
    }
}
