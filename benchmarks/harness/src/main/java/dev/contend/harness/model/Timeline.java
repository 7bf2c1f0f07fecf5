package dev.contend.harness.model;

import java.util.List;

/** Runs from the oldest to the newest, and what put them so. */
public record Timeline(List<HistoryRun> runs, RunOrder order) {
    /** What puts runs in sequence. */
    public enum RunOrder {
        COMMIT,
        TIME,
        GIVEN
    }
}
