package dev.contend.harness.report.text;

import static dev.contend.harness.model.input.Spelling.spelling;

import dev.contend.harness.analysis.history.Change;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A history as one JSON object, steady series included. */
final class HistoryJson {
    private HistoryJson() {}

    static void write(History history, Writer out) throws IOException {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("formatVersion", 1)
                .put("passed", history.passed())
                .put("order", spelling(history.timeline().order()));
        ArrayNode runs = json.putArray("runs");
        history.timeline().runs().forEach(run -> fill(runs.addObject(), run));
        ArrayNode series = json.putArray("series");
        history.trends().forEach(trend -> fill(series.addObject(), trend));
        fill(json.putArray("failing"), history.failing());
        fill(json.putArray("gone"), history.gone());
        history.notes().forEach(json.putArray("notes")::add);
        out.write(json.toPrettyString() + "\n");
    }

    private static void fill(ArrayNode json, List<History.Ending> endings) {
        for (History.Ending ending : endings) {
            ObjectNode node = json.addObject();
            fill(node, ending.key());
            fill(node.put("cause", ending.cause()).putObject("since"), ending.since());
        }
    }

    private static void fill(ObjectNode json, ResultKey key) {
        json.put("benchmark", key.benchmark())
                .put("mode", key.mode().shortName())
                .put("threads", key.threads())
                .put("cores", key.cores());
        key.params().forEach(json.putObject("params")::put);
    }

    private static void fill(ObjectNode json, Trend trend) {
        fill(json, trend.key());
        json.put("metric", trend.metric())
                .put("unit", trend.unit())
                .put("runs", trend.runs())
                .put("judged", trend.judged());
        ArrayNode changes = json.putArray("changes");
        trend.changes()
                .forEach(change -> fill(
                        changes.addObject()
                                .put(
                                        "bisect",
                                        BisectCommandLine.of(trend, change).orElse(null)),
                        change));
        if (trend.overall() == null) {
            json.putNull("overall");
        } else {
            fill(json.putObject("overall"), trend.overall());
        }
        ArrayNode outliers = json.putArray("outliers");
        trend.outliers().forEach(run -> outliers.add(run.path().toString()));
    }

    private static void fill(ObjectNode json, Change change) {
        json.put("kind", spelling(change.kind())).put("verdict", HistoryText.verdict(change));
        fill(json.putObject("from"), change.from());
        fill(json.putObject("to"), change.to());
        json.put("before", change.before())
                .put("after", change.after())
                .put("change", change.share().value())
                .put("low", change.share().low())
                .put("high", change.share().high());
    }

    private static void fill(ObjectNode json, HistoryRun run) {
        json.put("path", run.path().toString())
                .put("commit", run.commit())
                .put("time", run.time() == null ? null : run.time().toString());
    }
}
