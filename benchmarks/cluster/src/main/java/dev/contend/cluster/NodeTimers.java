package dev.contend.cluster;

import dev.contend.network.ThreadedNetwork;
import dev.contend.network.TimerQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The nodes' timers, and the notices of nodes that are dead. As on threads, they take the order that they would have if
 * messages took no time, and the run lets one fire only while no message is in flight.
 */
final class NodeTimers {
    /** How long the network takes to notice a dead node, as an unanswered heartbeat would. */
    private static final int HOPS_TO_NOTICE = 2;

    private final TimerQueue pending = new TimerQueue();
    private final Map<Integer, TimerQueue.Entry> timers = new HashMap<>();
    private final LongSupplier clock;
    private long hopsPassed;
    private long notices;

    NodeTimers(LongSupplier clock) {
        this.clock = clock;
    }

    void setTimer(int node, int hops, Runnable action) {
        cancelTimer(node);
        timers.put(node, add(hops, action));
    }

    void cancelTimer(int node) {
        Optional.ofNullable(timers.remove(node)).ifPresent(pending::remove);
    }

    void notice(Runnable action) {
        notices++;
        add(HOPS_TO_NOTICE, action);
    }

    private TimerQueue.Entry add(int hops, Runnable action) {
        return pending.add(hopsPassed + hops, clock.getAsLong() + hops * ThreadedNetwork.UNIT, action);
    }

    long nextDue() {
        return pending.nextDue();
    }

    void fireNext() {
        TimerQueue.Entry next = pending.take();
        hopsPassed = next.rank();
        next.action().run();
    }

    long notices() {
        return notices;
    }
}
