package dev.contend.network.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AgendaTest {
    private static final class Numbered extends Occurrence {
        final int number;

        Numbered(int number) {
            this.number = number;
        }

        @Override
        boolean happen() {
            return true;
        }
    }

    @Property(tries = 100, seed = "7")
    void givesWhatAPriorityQueueWouldByTimeAndThenByOrderOfAdding(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Agenda agenda = new Agenda();
        Queue<Numbered> model = new PriorityQueue<>(
                Comparator.<Numbered>comparingLong(item -> item.due).thenComparingInt(item -> item.number));
        long[] delays = {0, 1, 63, 64, 1_000, 4_032, 4_095, 4_096, 4_097, 10_000, 1_000_000};
        for (int step = 0; step < 2_000; step++) {
            if (random.nextBoolean()) {
                Numbered item = new Numbered(step);
                agenda.add(item, agenda.now() + delays[random.nextInt(delays.length)]);
                model.add(item);
            } else {
                Numbered expected = model.poll();
                assertThat(agenda.poll()).isSameAs(expected);
                assertThat(expected == null || expected.due == agenda.now()).isTrue();
            }
        }
    }

    @Property(tries = 50, seed = "7")
    void arrivalsKeepEachLinkInOrderAndDelayNothingElse(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Arrivals arrivals = new Arrivals();
        Map<Integer, Long> model = new HashMap<>();
        int stride = 1 << random.nextInt(8);
        for (long now = 0; now < 2_000; now += random.nextInt(3)) {
            int to = 1 + stride * random.nextInt(200);
            long due = now + random.nextInt(300);
            assertThat(arrivals.inOrder(to, due, now)).isEqualTo(model.merge(to, due, Math::max));
        }
    }
}
