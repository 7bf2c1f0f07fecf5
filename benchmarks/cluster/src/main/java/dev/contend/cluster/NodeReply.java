package dev.contend.cluster;

import dev.contend.cluster.GroupMember.MemberAddress;
import java.util.List;

/** What a node tells its fork. */
sealed interface NodeReply {
    record Joined(MemberAddress endpoint) implements NodeReply {}

    record Met() implements NodeReply {}

    record Pong() implements NodeReply {}

    /** The session is over. The reason follows the node's name in a sentence, and names no host. */
    record Failed(String reason) implements NodeReply {}

    /**
     * All that one call of the node did.
     *
     * @param cause the node whose message it handled, or one of the constants
     */
    record Step(int cause, List<Effect> effects) implements NodeReply {
        static final int ORDER = 0;
        static final int NEW_VIEW = -1;
    }

    /** The histogram of the run's waits, in nanoseconds on the node's own clock. */
    record Ended(List<Bucket> waits) implements NodeReply {}

    record Bucket(long value, long count) {}
}
