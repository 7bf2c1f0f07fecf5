package dev.contend.harness.measure.os;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** Times a cache line's trip between two processors: two threads raise one counter in turns. */
final class CacheLineTrip {
    private static final int ROUND_TRIPS_OF_A_BATCH = 40;

    /** The quickest counts, since an interrupt can only slow one. */
    private static final int BATCHES = 8;

    /** For a machine on which one of the two gets no core. */
    private static final long TIME_LIMIT_MILLIS = 20;

    /** With 128 bytes to itself on either side. */
    private static final int COUNTER = 16;

    private final AtomicLongArray line = new AtomicLongArray(2 * COUNTER + 1);
    private volatile boolean abandoned;
    private double quickest = Double.POSITIVE_INFINITY;

    private CacheLineTrip() {}

    /** One way, in nanoseconds; infinite if the two threads never ran at once. */
    static double nanos(int processor, int other) throws InterruptedException {
        var trip = new CacheLineTrip();
        List<Thread> players = List.of(trip.start(processor, 0), trip.start(other, 1));
        try {
            players.getFirst().join(TIME_LIMIT_MILLIS);
        } finally {
            trip.abandoned = true;
        }
        for (Thread player : players) {
            player.join();
        }
        return trip.quickest;
    }

    private Thread start(int processor, int side) {
        return Thread.ofPlatform().name("contend-distance").daemon().start(() -> {
            var only = new BitSet();
            only.set(processor);
            if (Libc.setAffinity(Libc.CALLING_THREAD, only)) {
                play(side);
            }
        });
    }

    private void play(int side) {
        for (int batch = 0; batch < BATCHES; batch++) {
            long began = System.nanoTime();
            if (playBatch(2L * ROUND_TRIPS_OF_A_BATCH * batch + side) && side == 0 && batch > 0) {
                quickest = Math.min(quickest, (double) (System.nanoTime() - began) / (2 * ROUND_TRIPS_OF_A_BATCH));
            }
        }
    }

    private boolean playBatch(long first) {
        for (long mine = first; mine < first + 2 * ROUND_TRIPS_OF_A_BATCH; mine += 2) {
            // No pause instruction: it can take as long as a trip between near cores.
            while (line.get(COUNTER) != mine) {
                if (abandoned) {
                    return false;
                }
            }
            line.lazySet(COUNTER, mine + 1);
        }
        return true;
    }
}
