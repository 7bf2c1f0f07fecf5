package dev.contend.harness.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Inputs;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.Result;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColdVerdictTest {
    private static final String WARNING = Result.COLD + ": the budget left no more time";

    private static Comparison against(double nanos) {
        Result warm = Inputs.timing("a.B.c", 100);
        var cold = new Result(warm.key(), warm.metrics(), List.of(), null, null, List.of(WARNING));
        return ResultComparator.compare(
                Inputs.source(cold), Inputs.source(Inputs.timing("a.B.c", nanos)), Policy.DEFAULT);
    }

    @Test
    void aColdResultIsNeverUnchangedButCanRegress() {
        assertThat(against(100).judgements().getFirst().verdict()).isEqualTo(Verdict.UNMEASURED);
        assertThat(against(200).judgements().getFirst().verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatSaysSo(ComparisonFormat format) throws IOException {
        var text = new StringWriter();
        format.write(against(100), text);

        assertThat(text.toString()).contains(Result.COLD, "the budget left no more time");
    }
}
