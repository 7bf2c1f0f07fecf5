package dev.contend.suites.simulator;

import dev.contend.simulation.Delay;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/**
 * The least that an event loop can do: take the next event from a {@link PriorityQueue}, and add one with a random
 * delay. It has no nodes, links, counts or checker.
 */
final class BareLoop {
    private record Event(long due, long number) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(number, other.number);
        }
    }

    private BareLoop() {}

    /** Returns the events that it took, each no earlier than the one before. */
    static long run(long events, int inFlight) {
        SplittableRandom random = new SplittableRandom(1);
        Queue<Event> queue = new PriorityQueue<>();
        long added = 0;
        while (added < Math.min(inFlight, events)) {
            queue.add(new Event(Delay.USUAL.draw(random), added++));
        }
        long inOrder = 0;
        long now = 0;
        for (Event next = queue.poll(); next != null; next = queue.poll()) {
            inOrder += next.due >= now ? 1 : 0;
            now = next.due;
            if (added < events) {
                queue.add(new Event(now + Delay.USUAL.draw(random), added++));
            }
        }
        return inOrder;
    }
}
