package dev.contend.harness.analysis.stats;

import static dev.contend.harness.model.Samples.contender;
import static dev.contend.harness.model.Samples.key;
import static dev.contend.harness.model.Samples.paired;
import static dev.contend.harness.model.Samples.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void ranksBestFirstAndFindsWhatIsUndecided() {
        var slow = contender("slow", 1, 1, 1.1, 0.9);
        var close = contender("close", 1, 10.5, 9, 10);
        var best = contender("best", 1, 10, 11, 9);
        var failed = Result.failed(key("failed", 1), "hung");
        var undefined = contender("undefined", 1, Double.NaN);
        var ranking = Ranking.of(List.of(failed, slow, undefined, close, best));
        assertThat(ranking.places()).map(Ranking.Place::result).containsExactly(best, close, slow);
        assertThat(ranking.undecided()).map(Ranking.Place::result).containsExactly(close);
        assertThat(ranking.unranked()).containsExactly(failed, undefined);
        assertThat(ranking.places().getLast().behind().estimate().value()).isCloseTo(10, within(1e-9));
    }

    @Test
    void theShortestTimeIsBest() {
        var slow = result(key("slow", 1), paired(Direction.LOWER, 30));
        var fast = result(key("fast", 1), paired(Direction.LOWER, 10));
        var last = Ranking.of(List.of(slow, fast)).places().getLast();
        assertThat(last.result()).isEqualTo(slow);
        assertThat(last.behind().estimate().value()).isCloseTo(3, within(1e-9));
    }
}
