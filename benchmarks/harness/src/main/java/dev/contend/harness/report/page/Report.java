package dev.contend.harness.report.page;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Results;
import java.util.List;
import java.util.Map;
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

    public Report withTraits(Map<String, BenchmarkTraits> traits) {
        return new Report(
                title,
                new Results(results.all(), results.versus(), results.matchups(), traits),
                comparison,
                history,
                environment,
                command,
                warnings);
    }

    /** One line of a report's environment, such as the processor's name. */
    public record Fact(String name, String value) {}
}
