package dev.contend.simulation;

/** Why a run ended. */
public enum EndReason {
    STOPPED("the workload ended it"),
    SILENT("no message was in flight and no timer was set"),
    NO_PROGRESS("messages kept going round, but no node had anything to report"),
    NODE_FAILED("a node got a message that it could not handle");

    private final String reason;

    EndReason(String reason) {
        this.reason = reason;
    }

    /** How many messages may pass without a report before a run ends with {@link #NO_PROGRESS}. */
    public static long patience(int nodes) {
        // An election in which every node starts sends about twice N squared before the first report.
        return 1_000_000 + Math.min(8L * nodes * nodes, 100_000_000);
    }

    public String reason() {
        return reason;
    }
}
