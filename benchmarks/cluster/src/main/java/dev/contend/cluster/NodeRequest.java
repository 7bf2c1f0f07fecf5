package dev.contend.cluster;

import dev.contend.cluster.GroupMember.MemberAddress;
import dev.contend.protocol.Message;
import java.util.List;

/** What a fork tells a node. */
sealed interface NodeRequest {
    /** Node 1 founds the group, and gets no {@code founder}. Answered by {@link NodeReply.Joined}. */
    record Join(long group, int id, int nodes, List<MemberAddress> founder) implements NodeRequest {}

    /** Waits for the full view, and connects to every other member. Answered by {@link NodeReply.Met}. */
    record Meet(List<MemberAddress> members) implements NodeRequest {}

    /** Answered by {@link NodeReply.Pong}, even by a node that is stuck in a send. */
    record Ping() implements NodeRequest {}

    /** The first commands have been given, so the other nodes' messages may now come in. */
    record Go() implements NodeRequest {}

    /** Answered by {@link NodeReply.Ended}, after which no step of that run follows. */
    record End() implements NodeRequest {}

    /** One that is answered by exactly one {@link NodeReply.Step}. */
    sealed interface Call extends NodeRequest {}

    /** Starts a new instance of an algorithm that the node has. Runs are numbered upwards. */
    record Begin(long run, String algorithm) implements Call {}

    record Tell(Message command) implements Call {}

    record Timeout(long setting) implements Call {}

    record Suspect(int node) implements Call {}

    record Return(int to, Message message) implements Call {}

    /** The node plays dead until the next run. */
    record Crash() implements Call {}
}
