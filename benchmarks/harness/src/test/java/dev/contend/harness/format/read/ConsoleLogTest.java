package dev.contend.harness.format.read;

import static dev.contend.harness.format.read.Inputs.first;
import static dev.contend.harness.format.read.Inputs.primary;
import static dev.contend.harness.format.read.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleLogTest {
    private static final String HEAD = """
            # JMH version: 1.37
            # VM version: JDK 21.0.2, OpenJDK 64-Bit Server VM, 21.0.2+13
            # Measurement: 2 iterations, 1 s each
            # Threads: 4 threads, will synchronize iterations
            # Benchmark mode: Average time, time/op
            # Benchmark: com.acme.Maps.get
            # Parameters: (keys = a, b, size = 10)
            """;
    private static final String FORKS = """
            # Warmup Fork: 1 of 1
            Iteration   1: 90.000 ns/op
            Iteration   2: 90.000 ns/op
            # Fork: 1 of 2
            # Warmup Iteration   1: 70.000 ns/op
            Iteration   1: 9.000 ±(99.9%) 0.100 ns/op
                             ·gc.count: 1.000 counts

            Iteration   2: the benchmark prints
            3 lines of its own
            11.000 ns/op
                             ·gc.count: 3.000 counts

            # Fork: 2 of 2
            Iteration   1: 13.000 ns/op
                             ·gc.count: 4.000 counts
            Iteration   2: 15.000 ns/op
                             ·gc.count: 4.000 counts

            Result "com.acme.Maps.get":
              12.000 ±(99.9%) 5.000 ns/op [Average]

            """;
    private static final String TABLE = """
            Benchmark               (keys)  (size)  Mode  Cnt   Score   Error  Units
            c.a.Maps.get              a, b      10  avgt    4  12.000 ± 5.000  ns/op
            c.a.Maps.get:·gc.count    a, b      10  avgt    4  12.000         counts
            """;
    private static final String OTHER = HEAD.replace("get", "put") + "# Fork: 1 of 2\n";
    static final String WHOLE = HEAD + FORKS + TABLE;

    @ParameterizedTest
    @ValueSource(strings = {"", "[info] ", "[INFO]      [java] ", "12:00:01.123 [QUIET] [system.out] ", "job 7 | "})
    void theLogAddsForksAndFullNamesToItsTable(String prefix) {
        var source = read(WHOLE.replaceAll("(?m)^", prefix));

        assertThat(source.warnings()).isEmpty();
        assertThat(source.results()).hasSize(1);
        Result result = source.results().getFirst();
        assertThat(result.key())
                .isEqualTo(new ResultKey(
                        "com.acme.Maps.get", Mode.AVERAGE_TIME, 4, null, Map.of("keys", "a, b", "size", "10")));
        assertThat(result.setup()).extracting("jdkVersion").isEqualTo("21.0.2");
        assertThat(result.metrics().getFirst().estimate().value()).isEqualTo(12);
        assertThat(result.metrics().getFirst().forks())
                .extracting(ForkScore::score)
                .containsExactly(10.0, 14.0);
        assertThat(result.metric("gc.count").orElseThrow().forks())
                .extracting(ForkScore::score)
                .containsExactly(2.0, 4.0);
    }

    @Test
    void oldVersionsAnnounceEachForkAnew() {
        String fork = "# Fork: %d of 2\n" + HEAD
                + "Iteration   1: %s ns/op\nIteration   2: 12.000 ns/op\n\nResult : 1.0 ns/op\n";

        assertThat(primary(fork.formatted(1, "10.000") + fork.formatted(2, "14.000") + TABLE)
                        .forks())
                .extracting(ForkScore::score)
                .containsExactly(11.0, 13.0);
    }

    @Test
    void aLogThatStopsKeepsWhatFinished() {
        var source = read(HEAD + FORKS + OTHER + "Iteration   1: 1.000 ns/op\nIteration   2: 2.000 ns/op\n");

        assertThat(source.results())
                .singleElement()
                .satisfies(result ->
                        assertThat(result.primary().orElseThrow().forkCount()).isEqualTo(2));
        assertThat(source.warnings())
                .anyMatch(warning -> warning.contains("Maps.put") && warning.contains("did not finish"));
    }

    @Test
    void aSampledResultWithoutItsTableKeepsItsNumberOfSamples() {
        var metric = primary(HEAD.replace("Average time", "Sampling time")
                + FORKS.replace("  12.000 ±", "  N = 4321\n  mean =     12.000 ±"));

        assertThat(metric.estimate().value()).isEqualTo(12);
        assertThat(metric.samples()).isEqualTo(4321);
    }

    @Test
    void failuresAreKeptWithTheirCause() {
        String thrown = "# Warmup Iteration   1: <failure>\n\njava.lang.IllegalStateException: no\n\tat Maps.put\n";
        String crashed = "<forked VM failed with exit code 134>\n<stdout last='20 lines'>\n</stdout>\n";

        assertThat(read(OTHER + thrown + OTHER.replace("put", "clear") + crashed + HEAD + FORKS + TABLE)
                        .results())
                .extracting(Result::failure)
                .containsExactly(null, "java.lang.IllegalStateException: no", "forked VM failed with exit code 134");
    }

    @Test
    void forksThatAreAbridgedOrLostToRoundingAreNotUsed() {
        String abridged = FORKS.replace("Iteration   2: 15.000 ns/op", "...");
        String rounded = (FORKS + TABLE).replaceAll("\\d+\\.000", "0.002");

        assertThat(primary(HEAD + abridged + TABLE).forks()).isEmpty();
        assertThat(primary(HEAD + abridged + TABLE).estimate().high()).isEqualTo(17);
        assertThat(primary(HEAD + rounded).forks()).isEmpty();
    }

    @Test
    void runsWithDifferentThreadsStayApart() {
        String run = HEAD + FORKS + TABLE;

        assertThat(read(run + run.replace("4 threads", "8 threads")).results())
                .extracting(result -> result.key().threads())
                .containsExactly(4, 8);
        assertThat(first(run + run).primary().orElseThrow().forkCount()).isEqualTo(2);
    }
}
