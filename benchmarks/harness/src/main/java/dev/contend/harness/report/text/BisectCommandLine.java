package dev.contend.harness.report.text;

import dev.contend.harness.analysis.history.Change;
import dev.contend.harness.analysis.history.Trend;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The command that finds the commit behind a step in a history. */
public final class BisectCommandLine {
    private BisectCommandLine() {}

    /** Empty for a drift, and where the runs do not name two commits. */
    public static Optional<String> of(Trend trend, Change change) {
        if (change.kind() != Change.Kind.STEP
                || change.from().commit() == null
                || change.to().commit() == null
                || change.from().commit().equals(change.to().commit())) {
            return Optional.empty();
        }
        ResultKey key = trend.key();
        var words = new ArrayList<>(List.of(
                "contend",
                "bisect",
                "--good",
                (change.worse() ? change.from() : change.to()).label(),
                "--bad",
                (change.worse() ? change.to() : change.from()).label(),
                // A table may have shortened the package.
                "\\b" + key.shortName().replace("$", "\\$") + "$"));
        key.without(Source.PARAM)
                .params()
                .forEach((name, value) -> words.addAll(Arguments.option("-p", name + "=" + value)));
        if (key.threads() != null && key.threads() > 1) {
            words.addAll(List.of("--threads", key.threads().toString()));
        }
        if (!trend.metric().equals(Metric.PRIMARY)) {
            words.addAll(Arguments.option("--metric", trend.metric()));
            words.addAll(trend.metric().startsWith("gc.") ? List.of("--prof", "gc") : List.of());
        }
        return Optional.of(words.stream().map(Arguments::quote).collect(Collectors.joining(" ")));
    }
}
