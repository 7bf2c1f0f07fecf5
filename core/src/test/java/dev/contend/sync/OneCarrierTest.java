package dev.contend.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.testing.OneCarrierJvm;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneCarrierTest {
    /** With two processors the waiters spin, which must not starve the carrier; with one they do not. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void crowdsMakeProgressAndOvertakingEnds(int processors, @TempDir Path folder) throws Exception {
        Properties seen = OneCarrierJvm.run(OneCarrier.class, processors, folder.resolve("output"));
        for (Variant variant : Variant.values()) {
            assertThat(seen).containsEntry(variant.name(), variant.has(Variant.Capability.PARKS) ? "100000" : "100");
        }
        assertThat(Integer.parseInt(seen.getProperty("overtakes"))).isBetween(0, OvertakingTest.MOST_OVERTAKES);
        assertThat(Integer.parseInt(seen.getProperty("overtakesAfterABurst")))
                .isBetween(0, OvertakingTest.MOST_OVERTAKES);
        // The planted bug: without the bound the same count exceeds it. It also shows that the mutex does barge.
        assertThat(Integer.parseInt(seen.getProperty("overtakesWithoutBound")))
                .isGreaterThan(OvertakingTest.MOST_OVERTAKES);
    }
}
