package dev.contend.suites.cluster;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.Event;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.mutex.MutexNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Times one node's waits for the critical section or for locks, from its own reports and on its own clock. */
final class Stopwatch {
    private static final int DIGITS = 3;

    private final Histogram waits = new Histogram(DIGITS);
    private final Map<Object, Long> waitingSince = new HashMap<>();

    void observe(Message event) {
        switch (event) {
            case MutexNode.Event.REQUESTED -> waitingSince.put(MutexNode.class, System.nanoTime());
            case MutexNode.Event.ENTERED -> granted(MutexNode.class);
            case Event.Requested(Resource lock) -> waitingSince.put(lock, System.nanoTime());
            case Event.Acquired(Resource lock) -> granted(lock);
            case Event.Released(Resource lock) -> waitingSince.remove(lock);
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
    List<Reply.Bucket> drain() {
        var buckets = new ArrayList<Reply.Bucket>();
        waits.recordedValues()
                .forEach(each ->
                        buckets.add(new Reply.Bucket(each.getValueIteratedTo(), each.getCountAtValueIteratedTo())));
        waits.reset();
        waitingSince.clear();
        return buckets;
    }
}
