package dev.contend.simulation.search;

/**
 * Something that is yet to reach the node {@code to}.
 *
 * @param from the sender, or the node that a notice is about
 * @param message its number in the {@link MessageTable}
 * @param ticks for a timer or a notice, its own that come before the one at which it runs out. For a message, how many
 *     of anybody's may come before it. {@link SystemModel} explains them
 * @param tied for a timer or a notice, whether its next tick is at the same instant as that of the one before it. For
 *     the first, whether it is at the present instant
 */
record Pending(Kind kind, int from, int to, int message, int ticks, boolean tied) {
    enum Kind {
        MESSAGE,
        RETURNABLE_MESSAGE,
        COMMAND,
        COMMAND_AFTER_BACK_OFF,
        TIMER,
        SUSPICION,
        RETURN
    }

    Pending(Kind kind, int from, int to, int message, int ticks) {
        this(kind, from, to, message, ticks, false);
    }

    boolean isMessage() {
        return kind == Kind.MESSAGE || kind == Kind.RETURNABLE_MESSAGE;
    }

    boolean isMessageToSelf() {
        return isMessage() && from == to;
    }

    boolean isTimed() {
        return kind == Kind.TIMER || kind == Kind.SUSPICION || kind == Kind.RETURN;
    }

    /** Those of one queue come in the order in which they joined it. The timers and notices are the last. */
    int queue() {
        return isTimed() ? Integer.MAX_VALUE : isMessage() ? (from << 8) | to : (1 << 16) | to;
    }

    Pending withTicks(int others) {
        return new Pending(kind, from, to, message, others, tied);
    }

    Pending withTied(boolean together) {
        return new Pending(kind, from, to, message, ticks, together);
    }
}
