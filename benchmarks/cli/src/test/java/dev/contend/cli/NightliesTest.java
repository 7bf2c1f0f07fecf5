package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Histories as people keep them: twelve nights, of which the last six are half as slow again. */
@Timeout(60)
class NightliesTest {
    private static final String HEADER = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n";
    private static final String ONE_STEP = "FAIL: 1 of 1 series changed, 1 ended worse";

    @TempDir
    Path folder;

    private static double score(int night) {
        return (night < 6 ? 100 : 150) + 0.37 * (night * 7 % 5) + night / 1000.0;
    }

    private static String csv(String method, Object score) {
        return HEADER + "a.Codec." + method + ",avgt,1,5," + score + ",1.0,ns/op\n";
    }

    /** Gives the name the nights from 25 February on, as a date and as a number. */
    private void nights(String name, IntFunction<String> text) throws IOException {
        for (int night = 0; night < 12; night++) {
            write(
                    String.format(
                            Locale.ROOT,
                            name,
                            LocalDate.of(2026, 2, 25).plusDays(night),
                            night,
                            0xfedcba9 - night * 7654321 % 0xa000000),
                    text.apply(night));
        }
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String history() throws IOException {
        var text = new StringWriter();
        var out = new PrintWriter(text);
        int exit = new Contend(new Terminal(out, out, false)).execute(new String[] {"history", folder.toString()});
        out.flush();
        if (exit == ExitCode.BAD_INPUT) {
            throw new InputException(text.toString());
        }
        assertThat(exit).isEqualTo(text.toString().contains("FAIL") ? 1 : 0);
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%3$08x-%1$tF.csv",
                "%1$td-%1$tm-%1$tY.csv",
                "%1$tm.%1$td.%1$tY.csv",
                "%1$tY/%1$tm/%1$td/jmh.csv",
                "build-%2$d/jmh.csv",
                "v1.%2$d.csv"
            })
    void findsTheOrderAndSkipsCopiesNotesAndEmptyNights(String name) throws IOException {
        nights(name, night -> csv("read", score(night)));
        write("results.csv", csv("read", score(11)));
        write("latest/jmh.csv", csv("read", score(11)));
        write("notes.txt", "From the nightly job.");
        write("2026-04-01.json", "[]");

        assertThat(history()).contains("12 runs", "is a copy", "notes.txt holds no results", ONE_STEP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%3$08x.csv", "%1$td-%1$tm-%1$ty.csv", "%1$tb-%1$td.csv"})
    void refusesTheAlphabet(String name) throws IOException {
        nights(name, night -> csv("read", score(night)));

        assertThatThrownBy(this::history).hasMessageContainingAll("Cannot put the runs in order", "--order given");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%1$tF", "night-%2$d"})
    void aFolderForEachNightIsOneRun(String name) throws IOException {
        nights(name + "/core.csv", night -> csv("read", score(night)));
        nights(name + "/core.txt", night -> String.format(Locale.ROOT, "Codec.read avgt 5 %.3f ns/op", score(night)));
        nights(name + "/io.csv", night -> csv("write", score(night % 6)));

        assertThat(history()).contains("12 runs", "FAIL: 1 of 2 series changed").doesNotContain("no longer");
    }

    @Test
    void namesWhatFailsWhatIsGoneAndWhatStandsOut() throws IOException {
        nights(
                "%tF.csv",
                night -> csv("read", night < 10 ? score(0) : 0)
                        + csv("write", night < 11 ? score(night % 6) : 300.5)
                        + (night < 8 ? csv("skip", 10.25) : ""));

        assertThat(history())
                .contains(
                        "Codec.read, 1 thread has failed since",
                        "Codec.skip, 1 thread is no longer reported",
                        "stands out: Codec.write, 1 thread is worse",
                        "FAIL: 1 failing");
    }

    @Test
    void readsTheDataOfGithubActionBenchmark() throws IOException {
        write(
                "data.js",
                IntStream.range(0, 12)
                        .mapToObj(night ->
                                "{\"commit\": {\"author\": {}, \"id\": \"abcdef%d\"}, \"date\": %d, \"benches\": [{\"name\": \"a.Codec.read ( {\\\"size\\\":\\\"10\\\"} )\", \"value\": %s, \"unit\": \"ns/op\"}]}"
                                        .formatted(night, night, score(night)))
                        .collect(Collectors.joining(",", "window.BENCHMARK_DATA = {\"entries\": {\"JMH\": [", "]}}")));

        assertThat(history()).contains("Codec.read size=10", "abcdef5..abcdef6", ONE_STEP);
    }

    @Test
    void aSeriesKeepsItsKeyWhenASecondJdkJoins() throws IOException {
        nights("%1$tF/jdk17.csv", night -> csv("read", score(night)));
        nights("%1$tF/jdk21.csv", night -> night < 6 ? "[]" : csv("read", score(0) - night / 10.0));
        assertThat(history()).contains("source=jdk17", "1 ended worse");
    }

    @Test
    void numberedRunsOfOneDayFollowEachOther() throws IOException {
        nights("2026-01-01-run%2$d.csv", night -> csv("read", score(night)));
        assertThat(history()).contains("12 runs", ONE_STEP);
    }

    @Test
    void aSmallerBatchDoesNotHideASlowdown() throws IOException {
        nights("%1$tF.json", night -> String.format(Locale.ROOT, """
                [{"benchmark": "a.Maps.get", "mode": "ss", "jdkVersion": "21", "measurementBatchSize": %d,
                  "primaryMetric": {"score": %f, "scoreUnit": "ns/op"}}]""", night < 6 ? 1000 : 100, score(night % 6)));
        assertThat(history()).contains(ONE_STEP);
    }
}
