package dev.contend.harness.format.read;

import static dev.contend.harness.format.read.Inputs.first;
import static dev.contend.harness.format.read.Inputs.primary;
import static dev.contend.harness.format.read.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.input.InputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonResultsTest {
    static String entry(String score, String data) {
        return """
                {"benchmark": "com.acme.Maps.get", "mode": "avgt", "threads": 1, "forks": 7, "jdkVersion": "21",
                 "params": {"cores": "8"},
                 "primaryMetric": {"score": %s, "scoreError": 2, "scoreUnit": "ns/op", %s},
                 "secondaryMetrics": {"·gc.count": {"score": 3, "scoreError": "NaN", "scoreUnit": "counts"},
                                      "get·p0.50": {"score": 9, "scoreUnit": "ns/op"},
                                      "·stack": {"score": "NaN", "scoreUnit": "---"}}}
                """.formatted(score, data);
    }

    @Test
    void theIntervalIsOverTheForksInTheDataAndRoundTheStatedScore() {
        Metric metric = primary("[" + entry("11", "\"rawData\": [[9, 11], [12, 12], []]") + "]");

        Estimate own = Estimate.of(10, 12);
        assertThat(metric.forks()).extracting(ForkScore::score).containsExactly(10.0, 12.0);
        assertThat(metric.forkCount()).isEqualTo(2);
        assertThat(metric.estimate().value()).isEqualTo(11);
        assertThat(metric.estimate().high()).isCloseTo(11 * own.high() / own.value(), within(1e-9));
    }

    @Test
    void oneForkKeepsTheStatedErrorAndHistogramsAreWeighted() {
        Metric metric = primary(entry("11", "\"rawDataHistogram\": [[[[10, 3], [14, 1]], [[5, 1]]]]"));

        assertThat(metric.estimate()).isEqualTo(new Estimate(11, 9, 13));
        assertThat(metric.samples()).isEqualTo(5);
        assertThat(metric.forks().getFirst().iterations()).containsExactly(11.0, 5.0);
        assertThat(metric.forks().getFirst().score()).isEqualTo(9.8);
    }

    @Test
    void secondariesGetCleanNamesAndAForeignCoresStaysAParameter() {
        var result = first("{\"runs\": [[" + entry("11", "\"rawData\": []") + "]]}");

        assertThat(result.metrics()).extracting(Metric::name).containsExactly("primary", "gc.count", "p0.50");
        assertThat(result.key().params()).isEqualTo(Map.of("cores", "8"));
        assertThat(result.key().cores()).isNull();
        assertThat(result.setup()).extracting("jdkVersion").isEqualTo("21");
    }

    @Test
    void aScoreThatIsNoNumberIsAFailure() {
        assertThat(first(entry("\"NaN\"", "\"rawData\": []")).failure()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [ ] | holds no results
            [{"benchmark": "a | line 1: the JSON stops midway
            [{"benchmark": "a", "mode": "ss"}] | needs a 'benchmark', a 'mode' and a 'primaryMetric'
            [{"threads": 1.5}] | 'threads' should be a whole number
            [{"mode": "a", "mode": "b"}] | Duplicate
            [{"primaryMetric": {"score": "fast"}}] | 'fast' is not a number
            """)
    void badJsonIsRefusedWithItsCause(String json, String message) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void aMarkdownFenceIsPassedOver() {
        String json = entry("11", "\"rawData\": [[11]]");

        assertThat(first("```json\n" + json + "```\n")).isEqualTo(first(json));
    }

    @Test
    void nestingIsLimited() {
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("nested more than 64 deep");
    }
}
