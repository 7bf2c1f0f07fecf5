package dev.contend.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventQueueTest {
    private record Entry(long due, long number) {}

    @Property(tries = 100, seed = "7")
    void givesWhatAPriorityQueueWouldByTimeAndThenByOrderOfAdding(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        EventQueue eventQueue = new EventQueue();
        Queue<Entry> model =
                new PriorityQueue<>(Comparator.comparingLong(Entry::due).thenComparingLong(Entry::number));
        long[] delays = {0, 1, 63, 64, 1_000, 4_032, 4_095, 4_096, 4_097, 10_000, 1_000_000};
        double adding = random.nextDouble(0.4, 0.95);
        for (int step = 0; step < 3_000; step++) {
            if (step < 1_500 && random.nextDouble() < adding) {
                Entry entry = new Entry(eventQueue.now() + delays[random.nextInt(delays.length)], step);
                eventQueue.add(entry.due(), entry, entry.due(), entry.number());
                model.add(entry);
            } else {
                boolean any = !model.isEmpty();
                boolean gave = eventQueue.next((item, due, number) -> {
                    assertThat(item).isSameAs(model.poll()).isEqualTo(new Entry(due, number));
                    assertThat(eventQueue.now()).isEqualTo(due);
                });
                assertThat(gave).isEqualTo(any);
            }
        }
    }

    @Property(tries = 50, seed = "7")
    void arrivalsKeepEachLinkInOrderAndDelayNothingElse(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        FifoArrivalTimes arrivals = new FifoArrivalTimes();
        Map<Integer, Long> model = new HashMap<>();
        int stride = 1 << random.nextInt(8);
        int receivers = 1 + random.nextInt(1 << random.nextInt(9));
        long now = 0;
        for (int step = 0; step < 2_000; step++) {
            now += random.nextInt(random.nextInt(10) == 0 ? 400 : 3);
            int to = 1 + stride * random.nextInt(receivers);
            long due = now + random.nextInt(300);
            assertThat(arrivals.inOrder(to, due, now)).isEqualTo(model.merge(to, due, Math::max));
        }
    }
}
