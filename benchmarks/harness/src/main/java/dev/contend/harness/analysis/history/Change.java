package dev.contend.harness.analysis.history;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.HistoryRun;

/**
 * A significant change beyond the threshold in one series.
 *
 * @param from the last run before it; earlier where its place is uncertain
 * @param to the first run that has all of it; later where its place is uncertain
 * @param share {@code after / before - 1}
 */
public record Change(
        Kind kind, HistoryRun from, HistoryRun to, double before, double after, Estimate share, boolean worse) {
    public enum Kind {
        STEP,
        DRIFT,
        /** From the series' first level to its last. */
        OVERALL
    }
}
