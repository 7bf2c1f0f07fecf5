package dev.contend.harness.report.page;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.history.History;
import dev.contend.harness.model.BenchmarkTraits;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.SuiteGlossary;
import dev.contend.harness.model.input.InputException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a page tells, apart from its charts.
 *
 * @param results may be empty where there is a comparison or a history
 * @param command repeats the run, ready for a shell; null where it is not known
 * @param warnings reasons to distrust the whole, each a sentence
 * @param base a comparison's other side, under the keys of {@code results}
 * @param glossaries of all the built-in suites
 */
public record Report(
        String title,
        Results results,
        @Nullable Comparison comparison,
        @Nullable History history,
        List<Fact> environment,
        @Nullable String command,
        List<String> warnings,
        List<Result> base,
        List<SuiteGlossary> glossaries) {
    /** A page of so many takes about 30 MB, and its writing under 1 GB. */
    public static final int MOST_RESULTS = 20_000;

    public Report(
            String title,
            Results results,
            @Nullable Comparison comparison,
            @Nullable History history,
            List<Fact> environment,
            @Nullable String command,
            List<String> warnings) {
        this(title, results, comparison, history, environment, command, warnings, List.of(), List.of());
    }

    /** Throws {@link InputException} for more than a browser can show. */
    public static void requireRoomFor(int results) {
        if (results > MOST_RESULTS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "A report takes at most %,d results, and these are %,d. Report on fewer inputs at a time.",
                    MOST_RESULTS,
                    results));
        }
    }

    public Report against(List<Result> older) {
        return new Report(title, results, comparison, history, environment, command, warnings, older, glossaries);
    }

    public Report {
        environment = List.copyOf(environment);
        warnings = List.copyOf(warnings);
    }

    public Report knowing(Map<String, BenchmarkTraits> traits, List<SuiteGlossary> suites) {
        return new Report(
                title,
                new Results(results.all(), results.versus(), results.matchups(), traits),
                comparison,
                history,
                environment,
                command,
                warnings,
                base,
                suites);
    }

    /** One line of a report's environment, such as the processor's name. */
    public record Fact(String name, String value) {}
}
