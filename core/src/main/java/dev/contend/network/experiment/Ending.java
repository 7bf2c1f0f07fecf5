package dev.contend.network.experiment;

/** Why a run ended. */
public enum Ending {
    STOPPED("the workload ended it"),
    SILENT("no message was in flight and no timer was set"),
    NO_PROGRESS("messages kept going round, but no node had anything to report"),
    NODE_FAILED("a node got a message that it could not handle");

    private final String reason;

    Ending(String reason) {
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
