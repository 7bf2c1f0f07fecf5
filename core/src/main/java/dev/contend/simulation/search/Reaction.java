package dev.contend.simulation.search;

import dev.contend.simulation.Violation;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a node or the experiment did in a call.
 *
 * @param subject the other node, or the hops of a timer, or how many actions are to come
 * @param message its number in the {@link MessageTable}
 */
record Reaction(
        Kind kind, int subject, int message, @Nullable Violation violation) {
    enum Kind {
        SEND,
        SEND_OR_RETURN,
        SET_TIMER,
        CANCEL_TIMER,
        WATCH,
        REPORT,
        NOTE,
        TELL_AT_ONCE,
        TELL,
        TELL_AFTER_BACK_OFF,
        ACTIONS,
        CRASH,
        RECOVER,
        STOP,
        VIOLATE
    }
}
