package dev.contend.harness.report.text;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.compare.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The ways to write a comparison. */
public enum ComparisonFormat {
    TABLE,
    CSV,
    MARKDOWN,
    JUNIT,
    JSON;

    public void write(Comparison comparison, Writer out) throws IOException {
        switch (this) {
            case TABLE -> out.write(ComparisonTable.render(comparison));
            case CSV -> ComparisonCsv.write(comparison, out);
            case MARKDOWN -> out.write(ComparisonMarkdown.render(comparison));
            case JUNIT -> ComparisonJunit.write(comparison, out);
            case JSON -> ComparisonJson.write(comparison, out);
        }
        out.flush();
    }

    /** Whether whoever runs the command sees the comparison's notes in its output. */
    public boolean showsNotes() {
        return this == TABLE;
    }

    /** A comparison for the terminal: the rows grouped by verdict, the worst first, and the outcome last. Unaffected ones are only counted. */
    private static final class ComparisonTable {
        private ComparisonTable() {}

        static String render(Comparison comparison) {
            var words = new ComparisonWords(comparison);
            var table = new TextTable<>(comparison.judgements().stream()
                    .filter(judgement -> judgement.verdict() != Verdict.UNAFFECTED)
                    .toList());
            table.left("verdict", judgement -> ComparisonWords.of(judgement.verdict()));
            table.left("benchmark", words::name);
            table.right("base", ComparisonWords::base);
            table.right("new", ComparisonWords::candidate);
            table.left("", ComparisonWords::unit);
            table.right("change", ComparisonWords::change);
            table.left(Figures.CONFIDENCE + " interval", ComparisonWords::interval);
            table.left("", words::remark);

            var text = new StringBuilder();
            if (table.lines().size() > 1) {
                table.lines().forEach(line -> text.append(line.substring(2)).append('\n'));
                text.append('\n');
            }
            for (MetricVerdict judgement : comparison.judgements()) {
                List<String> why = ExplanationWords.lines(comparison, judgement);
                if (!why.isEmpty()) {
                    text.append("Why " + words.name(judgement) + " regressed:\n  " + String.join("\n  ", why) + "\n\n");
                }
            }
            comparison
                    .notes()
                    .forEach(note -> text.append(DisplayNames.printable(note)).append('\n'));
            return text.append(words.summary()).append('\n').toString();
        }
    }
}
