package dev.contend.harness.analysis.history;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.ResultKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one metric of one result.
 *
 * @param scores in the order of the runs that have one
 * @param judged false if they are too few
 * @param overall null unless the series ends significantly away from where it began, and beyond the threshold
 * @param outliers the runs that were set aside
 */
public record Trend(
        ResultKey key,
        String metric,
        String unit,
        Direction better,
        List<Score> scores,
        boolean judged,
        List<Change> changes,
        @Nullable Change overall,
        List<HistoryRun> outliers) {

    public record Score(HistoryRun run, double value) {}

    /** How many have a score for it. */
    public int runs() {
        return scores.size();
    }

    public boolean endsWorse() {
        return overall != null && overall.worse();
    }
}
