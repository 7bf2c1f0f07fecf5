package dev.contend.cluster;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.mutex.MutexNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Times one node's waits for the critical section or for locks, from its own reports and on its own clock. */
final class WaitTimer {
    private static final int DIGITS = 3;

    private final Histogram waits = new Histogram(DIGITS);
    private final Map<Object, Long> waitingSince = new HashMap<>();

    void observe(Message event) {
        switch (event) {
            case MutexNode.Event.REQUESTED -> waitingSince.put(MutexNode.class, System.nanoTime());
            case MutexNode.Event.ENTERED -> granted(MutexNode.class);
            case DeadlockEvent.Requested(Resource lock) -> waitingSince.put(lock, System.nanoTime());
            case DeadlockEvent.Acquired(Resource lock) -> granted(lock);
            case DeadlockEvent.Released(Resource lock) -> waitingSince.remove(lock);
            default -> {}
        }
    }

    private void granted(Object wanted) {
        Long since = waitingSince.remove(wanted);
        if (since != null) {
            waits.recordValue(System.nanoTime() - since);
        }
    }

    /** Returns the histogram, and starts afresh. */
    List<NodeReply.Bucket> drain() {
        var buckets = new ArrayList<NodeReply.Bucket>();
        waits.recordedValues()
                .forEach(each ->
                        buckets.add(new NodeReply.Bucket(each.getValueIteratedTo(), each.getCountAtValueIteratedTo())));
        waits.reset();
        waitingSince.clear();
        return buckets;
    }
}
