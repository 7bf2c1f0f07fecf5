package dev.contend.harness.analysis.stats;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static dev.contend.harness.model.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchupSummaryTest {
    private static final Matchup MATCHUP = new Matchup("ours", List.of("a", "b"), List.of(Samples.BENCHMARK));

    @Test
    void comparesWithTheBestPeerOfEachCaseInEitherDirection() {
        var summary = MatchupSummary.of(
                        MATCHUP,
                        results(
                                contender("ours", 1, 80, 80),
                                contender("a", 1, 10, 10),
                                contender("b", 1, 5, 5),
                                contender("no peer", 1, 999, 999),
                                result(key("ours", 2), paired(Direction.LOWER, 20, 20)),
                                result(key("a", 2), paired(Direction.LOWER, 70, 70)),
                                result(key("b", 2), paired(Direction.LOWER, 10, 10)),
                                contender("ours", 3, 1, 1),
                                Result.failed(key("a", 3), "hung")))
                .orElseThrow();
        assertThat(summary.cases()).isEqualTo(2);
        // The cases differ sixteenfold, but no fork varies.
        assertThat(summary.speed().estimate().low()).isCloseTo(2, within(1e-9));
        assertThat(summary.speed().estimate().high()).isCloseTo(2, within(1e-9));
        assertThat(summary.worstCase().threads()).isEqualTo(2);
        assertThat(summary.worstSpeed().estimate().value()).isCloseTo(0.5, within(1e-9));
    }

    @Test
    void oneCaseWithASingleForkLeavesNoInterval() {
        var results = results(
                contender("ours", 1, 2, 3), contender("a", 1, 1, 1), contender("ours", 2, 2), contender("a", 2, 1));
        assertThat(MatchupSummary.of(MATCHUP, results)
                        .orElseThrow()
                        .speed()
                        .estimate()
                        .hasInterval())
                .isFalse();
    }

    @Test
    void otherBenchmarksDoNotCount() {
        var matchup = new Matchup("ours", List.of("a"), List.of("com.acme.Locks.other"));
        assertThat(MatchupSummary.of(matchup, results(contender("ours", 1, 2), contender("a", 1, 1))))
                .isEmpty();
    }
}
