package dev.contend.suites.cluster;

import dev.contend.network.threaded.ThreadedNetwork;
import dev.contend.network.threaded.Timetable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The nodes' timers, and the notices of nodes that are dead. As on threads, they take the order that they would have if
 * messages took no time, and the run lets one fire only while no message is in flight.
 */
final class Timeouts {
    /** How long the network takes to notice a dead node, as an unanswered heartbeat would. */
    private static final int HOPS_TO_NOTICE = 2;

    private final Timetable pending = new Timetable();
    private final Map<Integer, Timetable.Entry> timers = new HashMap<>();
    private final LongSupplier clock;
    private long hopsPassed;
    private long notices;

    Timeouts(LongSupplier clock) {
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

    private Timetable.Entry add(int hops, Runnable action) {
        return pending.add(hopsPassed + hops, clock.getAsLong() + hops * ThreadedNetwork.UNIT, action);
    }

    long nextDue() {
        return pending.nextDue();
    }

    void fireNext() {
        Timetable.Entry next = pending.take();
        hopsPassed = next.rank();
        next.action().run();
    }

    long notices() {
        return notices;
    }
}
