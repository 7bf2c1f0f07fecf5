package dev.contend.harness.analysis.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfileDiffTest {
    @Test
    void theMethodThatGrewIsNamedAndNotTheLargest() {
        Explanation explanation = Profiles.ofASlowerLexer();

        assertThat(explanation.causes()).singleElement().satisfies(cause -> {
            assertThat(cause.name()).isEqualTo("a.Lexer.<init>");
            assertThat(200.0).isBetween(cause.change().low(), cause.change().high());
        });
        assertThat(explanation.allocation().change().value()).isEqualTo(64);
        assertThat(explanation.blocking()).isNull();
        assertThat(explanation.flameGraph().children().getFirst().children())
                .extracting(FlameNode::name)
                .containsExactly("a.Lexer.<init>", "a.Parser.parse");
    }

    @Test
    void aChangedCallerAnswersForWhatItCalls() {
        assertThat(Profiles.explain(400, 100, Profiles.RUN::equals, new Random(1))
                        .causes())
                .extracting(Explanation.Cause::name)
                .containsExactly("a.Bench.run");
    }

    @Test
    void noiseIsHardlyEverNamed() {
        var random = new Random(2);

        assertThat(Stream.generate(() -> Profiles.explain(200, 100, _ -> false, random))
                        .limit(500))
                .allMatch(explanation -> explanation.allocation() == null)
                .filteredOn(explanation -> !explanation.remark().startsWith("no method is slower"))
                .hasSizeLessThan(10);
    }
}
