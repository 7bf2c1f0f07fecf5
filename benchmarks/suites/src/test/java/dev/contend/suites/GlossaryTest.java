package dev.contend.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.plan.Selection;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.Matchup;
import org.junit.jupiter.api.Test;

class GlossaryTest {
    @Test
    void everyBenchmarkIsExplained() {
        for (Suite suite : Suites.all()) {
            assertThat(suite.meanings().keySet())
                    .as(suite.name())
                    .containsExactlyInAnyOrderElementsOf(Selection.benchmarksOf(suite).stream()
                            .map(name -> name.substring(name.lastIndexOf('.') + 1))
                            .toList());
        }
    }

    @Test
    void noPeerIsTakenForOurs() {
        for (Suite suite : Suites.all()) {
            assertThat(suite.matchups())
                    .allSatisfy(matchup ->
                            assertThat(suite.makerOf(matchup.contender())).isEqualTo("Contend"));
            assertThat(suite.matchups())
                    .flatMap(Matchup::peers)
                    .noneMatch(peer -> suite.makerOf(peer).equals("Contend"));
        }
    }
}
