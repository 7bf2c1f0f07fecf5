package dev.contend.harness.measure.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long GIB = 1L << 30;

    @Test
    void theLastHeapLimitDecides() {
        assertThat(MemoryBudget.forksAlive(List.of("-Xmx64m", "-Xmx3g"), 0, 4 * GIB, 16 * GIB))
                .isEqualTo(4);
        assertThat(MemoryBudget.forksAlive(List.of(), 0, 4 * GIB, 16 * GIB)).isEqualTo(5);
        assertThat(MemoryBudget.forksAlive(List.of(), 4 * GIB, 4 * GIB, 16 * GIB))
                .isEqualTo(2);
        assertThat(MemoryBudget.forksAlive(List.of("-Xmx1T"), 0, 4 * GIB, 16 * GIB))
                .isEqualTo(1);
    }
}
