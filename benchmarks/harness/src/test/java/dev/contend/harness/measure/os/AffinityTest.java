package dev.contend.harness.measure.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.contend.harness.measure.os.Affinity.Processor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AffinityTest {
    private static final List<Processor> TWO_SOCKETS = IntStream.range(0, 8)
            .mapToObj(id -> new Processor(id, id / 2 % 2, id / 4))
            .toList();

    @Test
    void wholeCoresOfOneSocketComeBeforeOtherSocketsAndHyperthreads() {
        assertThat(Affinity.inOrderOfUse(TWO_SOCKETS, 0)).containsExactly(0, 4, 2, 6, 1, 5, 3, 7);
    }

    @Test
    void theOrderCanBeginAtAnyCore() {
        assertThat(Affinity.inOrderOfUse(TWO_SOCKETS, 7)).startsWith(6, 2).containsSequence(7, 3);
    }

    @Test
    void underAQuotaAForkWithAllTheCoresIsPlacedOnlyOnRequest() {
        Machine here = Machine.current();
        assumeTrue(here.affinity() != null && here.affinity().processors() > 1);
        int all = here.affinity().processors();
        var rationed = new Machine(all - 1, here.memory(), true, here.affinity());

        assertThat(rationed.places(all - 1, false)).isFalse();
        assertThat(rationed.places(all - 1, true)).isTrue();
        assertThat(new Machine(all, here.memory(), true, here.affinity()).places(all, false))
                .isTrue();
    }

    @Test
    void coresAreOrderedByTheirMeasuredDistanceFromTheFirst() {
        var nanos = Map.of(1, 200.0, 2, 40.0, 3, 120.0);

        assertThat(Affinity.byDistance(List.of(0, 1, 2, 3, 4), nanos, false)).containsExactly(0, 2, 3, 1, 4);
        assertThat(Affinity.byDistance(List.of(0, 1, 2, 3, 4), nanos, true)).containsExactly(0, 1, 3, 2, 4);
    }
}
