package dev.contend.cluster;

import dev.contend.protocol.Message;

/** One thing that happened in a {@link NodeReply.Step}. */
sealed interface Effect {
    record Sent(int to, Message message, boolean orReturn) implements Effect {}

    record Reported(Message event) implements Effect {}

    record SetTimer(int hops, long setting) implements Effect {}

    record CancelledTimer() implements Effect {}

    record Watches(int node) implements Effect {}

    record Crashed() implements Effect {}

    /** JGroups has taken that node out of the view. */
    record Missed(int node) implements Effect {}

    record Threw(String exception) implements Effect {}
}
