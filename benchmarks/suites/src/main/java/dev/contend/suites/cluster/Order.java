package dev.contend.suites.cluster;

import dev.contend.protocol.Message;
import java.util.List;

/** What a fork tells a node. */
sealed interface Order {
    /** Node 1 founds the group, and gets no {@code founder}. Answered by {@link Reply.Joined}. */
    record Join(long group, int id, int nodes, List<Endpoint> founder) implements Order {}

    /** Waits for the full view, and connects to every other member. Answered by {@link Reply.Met}. */
    record Meet(List<Endpoint> members) implements Order {}

    /** Answered by {@link Reply.Pong}, even by a node that is stuck in a send. */
    record Ping() implements Order {}

    /** The first commands have been given, so the other nodes' messages may now come in. */
    record Go() implements Order {}

    /** Answered by {@link Reply.Ended}, after which no step of that run follows. */
    record End() implements Order {}

    /** One that is answered by exactly one {@link Reply.Step}. */
    sealed interface Call extends Order {}

    /** Starts a new instance of a built-in algorithm. Runs are numbered upwards. */
    record Begin(long run, String algorithm) implements Call {}

    record Tell(Message command) implements Call {}

    record Timeout(long setting) implements Call {}

    record Suspect(int node) implements Call {}

    record Return(int to, Message message) implements Call {}

    /** The node plays dead until the next run. */
    record Crash() implements Call {}
}
