package dev.contend.cli.common;

import dev.contend.harness.analysis.compare.GateOutcome;

/** What the command ends with. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;

    /** What a shell reports after Ctrl-C. */
    public static final int INTERRUPTED = 130;

    private ExitCode() {}

    public static int of(boolean passed) {
        return passed ? OK : FAILED;
    }

    public static int of(GateOutcome outcome) {
        return switch (outcome) {
            case PASS -> OK;
            case FAIL -> FAILED;
            case NO_VERDICT -> BAD_INPUT;
        };
    }
}
