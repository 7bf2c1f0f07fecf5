package dev.contend.harness.analysis.compare;

/** How a gate ends. Of all its results' outcomes, the last in this order counts. */
public enum GateOutcome {
    PASS,
    NO_VERDICT,
    FAIL
}
