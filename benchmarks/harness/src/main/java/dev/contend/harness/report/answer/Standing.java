package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who leads in one case.
 *
 * @param best the one that scored best, then those that tie with it; never empty
 * @param undecided those that are shown neither to tie with it nor to be behind
 * @param next the best of those that are not among {@code best}
 * @param lead how many times as good the first of {@code best} is as {@code next}
 * @param verdict a phrase to follow the names of the best, such as {@code 1.80x as fast as tas (95% interval 1.50 to 2.10)}
 */
public record Standing(
        ResultKey caseKey,
        Ranking ranking,
        List<Result> best,
        List<Result> undecided,
        @Nullable Result next,
        @Nullable Ratio lead,
        String verdict) {

    public Standing {
        best = List.copyOf(best);
        undecided = List.copyOf(undecided);
    }

    public boolean isUndecided() {
        return !undecided.isEmpty();
    }

    public boolean isTie() {
        return best.size() > 1 && !isUndecided();
    }

    /** Whether one contender is told apart from all the others. */
    public boolean isClear() {
        return !isTie() && !isUndecided() && lead != null && !Double.isNaN(lead.standardError());
    }
}
