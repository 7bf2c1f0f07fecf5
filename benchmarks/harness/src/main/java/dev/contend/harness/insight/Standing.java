package dev.contend.harness.insight;

import dev.contend.harness.result.Result;
import dev.contend.harness.result.ResultKey;
import dev.contend.harness.stats.Ratio;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who leads in one case.
 *
 * @param best the one that scored best, then those that tie with it; never empty
 * @param next the best of the rest
 * @param lead how many times as good the first of {@code best} is as {@code next}
 * @param verdict a phrase to follow the names of the best, such as {@code 1.80x as fast as tas (95% interval 1.50 to 2.10)}
 * @param marks what speaks against any of the best, each a phrase that starts with its name
 */
public record Standing(
        ResultKey caseKey,
        List<Result> best,
        @Nullable Result next,
        @Nullable Ratio lead,
        String verdict,
        List<String> marks) {

    public Standing {
        best = List.copyOf(best);
        marks = List.copyOf(marks);
    }

    public boolean isTie() {
        return best.size() > 1;
    }

    /** Whether one contender is told apart from all the others. */
    public boolean isClear() {
        return !isTie() && lead != null && !Double.isNaN(lead.standardError());
    }
}
