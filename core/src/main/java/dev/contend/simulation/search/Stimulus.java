package dev.contend.simulation.search;

/**
 * One call of a node or of the experiment.
 *
 * @param subject the other node; for an action, its place among those to come
 * @param message its number in the {@link MessageTable}
 * @param alive for the experiment, a bit for each live node
 */
record Stimulus(Kind kind, int subject, int message, int alive) {
    enum Kind {
        START,
        RECOVER,
        COMMAND,
        RECEIVE,
        TIMEOUT,
        RETURNED,
        SUSPECT,
        BEGIN,
        REPORTED,
        ACTION,
        QUIET,
        CRASHED,
        RECOVERED,
        END_SILENT,
        END_STOPPED,
        END_WITHOUT_PROGRESS
    }
}
