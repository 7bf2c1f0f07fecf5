package dev.contend.harness.report.text;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.profile.Explanation;
import dev.contend.harness.analysis.profile.Explanation.Cause;
import dev.contend.harness.model.Estimate;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The few lines in which every format says why a result regressed. */
public final class ExplanationWords {
    private static final int MOST_METHODS = 3;

    private ExplanationWords() {}

    /** None for a row that has no explanation. */
    public static List<String> lines(Comparison comparison, MetricVerdict metricVerdict) {
        return comparison.explanationOf(metricVerdict).stream()
                .flatMap(ExplanationWords::lines)
                .map(DisplayNames::printable)
                .toList();
    }

    private static Stream<String> lines(Explanation explanation) {
        return Stream.of(
                        explanation.causes().stream()
                                .limit(MOST_METHODS)
                                .map(cause -> line(cause, "in " + cause.name(), Figures::nanos)),
                        Stream.of(explanation.remark()).filter(remark -> !remark.isEmpty()),
                        Stream.ofNullable(explanation.blocking())
                                .map(cause -> line(cause, cause.name(), Figures::nanos)),
                        Stream.ofNullable(explanation.allocation())
                                .map(cause -> line(cause, cause.name(), bytes -> Figures.number(bytes) + " B")))
                .flatMap(Function.identity());
    }

    /** Such as {@code +12.0 ns/op [+9.10 ns, +14.9 ns] in com.acme.Lexer.next: 30.0 ns to 42.0 ns}. */
    private static String line(Cause cause, String what, DoubleFunction<String> size) {
        DoubleFunction<String> signed = value -> (value < 0 ? "-" : "+") + size.apply(Math.abs(value));
        Estimate change = cause.change();
        return signed.apply(change.value()) + "/op [" + signed.apply(change.low()) + ", " + signed.apply(change.high())
                + "] " + what + ": " + size.apply(cause.base()) + " to " + size.apply(cause.candidate());
    }
}
