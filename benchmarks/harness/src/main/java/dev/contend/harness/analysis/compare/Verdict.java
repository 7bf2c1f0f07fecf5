package dev.contend.harness.analysis.compare;

/** What became of one metric of one result. They are listed in this order. */
public enum Verdict {
    /** Significantly worse, by more than the threshold. */
    REGRESSED,
    /** The new side has no score, and may have crashed. */
    FAILED,
    /** There is nothing sound to judge, or it looked much slower when the time ran out. */
    UNMEASURED,
    /** It would not have passed, but the user has allowed it. */
    ACCEPTED,
    INCONCLUSIVE,
    IMPROVED,
    REMOVED,
    ADDED,
    /** The whole interval lies within the threshold. */
    UNCHANGED,
    /** Not measured, since all that it can run is the same on both sides. */
    UNAFFECTED;

    public GateOutcome outcome(boolean strict) {
        return switch (this) {
            case REGRESSED, FAILED -> GateOutcome.FAIL;
            case UNMEASURED -> GateOutcome.NO_VERDICT;
            case INCONCLUSIVE, REMOVED -> strict ? GateOutcome.FAIL : GateOutcome.PASS;
            case ACCEPTED, IMPROVED, ADDED, UNCHANGED, UNAFFECTED -> GateOutcome.PASS;
        };
    }
}
