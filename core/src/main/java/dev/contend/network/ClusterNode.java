package dev.contend.network;

import dev.contend.protocol.Message;
import dev.contend.simulation.MessageCounts;
import java.util.SortedMap;

/** One node of a cluster: the mailbox behind which its part of every {@link NamedSection} runs, and what those have sent. */
final class ClusterNode {
    final int id;
    final Mailbox mailbox = new Mailbox();
    private final MessageCounts sent = new MessageCounts();

    ClusterNode(int id) {
        this.id = id;
    }

    synchronized void addCounts(SortedMap<String, Long> sums) {
        sent.addTo(sums);
    }

    synchronized void count(Message message) {
        sent.count(message);
    }
}
