package dev.contend.harness.page;

import dev.contend.harness.compare.Comparison;
import dev.contend.harness.history.History;
import dev.contend.harness.result.Results;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a page tells, apart from its charts.
 *
 * @param results may be empty where there is a comparison or a history
 * @param command repeats the run, ready for a shell; null where it is not known
 * @param warnings reasons to distrust the whole, each a sentence
 */
public record Report(
        String title,
        Results results,
        @Nullable Comparison comparison,
        @Nullable History history,
        List<Fact> environment,
        @Nullable String command,
        List<String> warnings) {
    public Report {
        environment = List.copyOf(environment);
        warnings = List.copyOf(warnings);
    }
}
