package dev.contend.simulation.search;

/**
 * Something that is yet to reach the node {@code to}.
 *
 * @param from the sender, or the node that a notice is about
 * @param message its number in the {@link MessageTable}
 * @param hops how many more may pass before it comes: for a timer or a notice exactly, and for a message at most
 * @param span for a timer or a notice, the hops that it began with
 */
record Pending(Kind kind, int from, int to, int message, int hops, int span) {
    enum Kind {
        MESSAGE,
        RETURNABLE_MESSAGE,
        COMMAND,
        COMMAND_AFTER_BACK_OFF,
        TIMER,
        SUSPICION,
        RETURN
    }

    boolean isMessage() {
        return kind == Kind.MESSAGE || kind == Kind.RETURNABLE_MESSAGE;
    }

    boolean isTimed() {
        return kind == Kind.TIMER || kind == Kind.SUSPICION || kind == Kind.RETURN;
    }

    /** Those of one queue come in the order in which they joined it. Timers form one if they were set together and alike. */
    long queue() {
        return isTimed() ? (2L << 60) | ((long) hops << 30) | span : isMessage() ? (from << 8) | to : (1L << 60) | to;
    }

    Pending aHopLater() {
        return isMessage() || isTimed() ? new Pending(kind, from, to, message, hops - 1, span) : this;
    }
}
