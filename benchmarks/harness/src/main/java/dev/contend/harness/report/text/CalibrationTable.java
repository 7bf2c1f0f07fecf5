package dev.contend.harness.report.text;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Sensitivity;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Results;
import java.util.List;
import java.util.Locale;

/** What {@code check --calibrate} prints. */
public final class CalibrationTable {
    private CalibrationTable() {}

    public static String render(List<Sensitivity> rows, Comparison withItself) {
        var names = new DisplayNames(rows.stream().map(Sensitivity::key).toList(), Results.DEFAULT_VERSUS);
        var table = new TextTable<>(rows);
        table.left("benchmark", row -> names.of(row.key()));
        table.right("pairs", row -> String.valueOf(row.pairs()));
        table.right("noise apart", row -> percent(row.forkNoise()));
        table.right("noise in lockstep", row -> percent(row.pairNoise()));
        table.right("detectable", row -> percent(row.detectable()));

        double threshold = withItself.policy().threshold();
        double worst = rows.stream().mapToDouble(Sensitivity::detectable).max().orElseThrow();
        int alarms = withItself.with(Verdict.REGRESSED).size()
                + withItself.with(Verdict.IMPROVED).size();
        return String.join("\n", table.lines())
                + "\n\nNoise is the standard deviation of the ratio of two forks of the same code."
                + "\nWith this budget shared evenly, a slowdown of " + percent(Math.max(worst, threshold))
                + " is caught four times in five in every benchmark above."
                + (worst > threshold
                        ? "\nA real check does somewhat better, as it spends its time on what is undecided. For smaller changes, raise --budget."
                        : "")
                + "\nFalse alarms in this comparison of a build with itself: " + alarms + ".\n";
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
