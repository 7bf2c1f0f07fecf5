package dev.contend.harness.model.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    @ParameterizedTest
    @CsvSource({"100ms, 100", "1.5s, 1500", "5m, 300000", "2 min, 120000", "1h, 3600000"})
    void lengthsOfTimeAreRead(String text, long millis) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"100", "-1s", "0ms", "fast", "1,5s", ""})
    void otherTextIsNoLengthOfTime(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @CsvSource({"400, 0 s", "59600, 1 min 0 s", "5400000, 1 h 30 min"})
    void lengthsOfTimeAreRounded(long millis, String text) {
        assertThat(Durations.describe(Duration.ofMillis(millis))).isEqualTo(text);
    }

    @Test
    void argumentsSplitAtSpacesOutsideQuotesAndAreNotExpanded() {
        assertThat(Arguments.split(" -Xmx1g  -Da='b c' \"-Dd=it's\" $HOME;*"))
                .containsExactly("-Xmx1g", "-Da=b c", "-Dd=it's", "$HOME;*");
        assertThatThrownBy(() -> Arguments.split("-Da='b")).hasMessageContaining("not closed");
    }

    @Test
    void theNearestNameMayLackItsPackage() {
        assertThat(Spelling.nearest("mylok", List.of("other", "com.acme.MyLock", "com.acme.Helper")))
                .contains("com.acme.MyLock");
    }

    @Test
    void aNameThatIsLikeNoneGetsTheChoicesAndNoGuess() {
        assertThat(Spelling.unknown("No such metric", "gc.alloc.rate.norm", List.of("fairness")))
                .hasMessage("No such metric.\nChoose from: fairness");
        assertThat(Spelling.nearest("ricart", List.of("lamport", "ricart-agrawala")))
                .contains("ricart-agrawala");
    }
}
