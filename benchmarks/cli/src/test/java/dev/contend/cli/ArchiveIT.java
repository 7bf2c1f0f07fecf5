package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
    private static final String VERSION = System.getProperty("contend.version");

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        Path place = Files.createDirectory(folder.resolve("with a space"));
        run("tar", "-xzf", Command.TARGET.resolve("contend-" + VERSION + ".tar.gz"), "-C", place);
        home = place.resolve("contend-" + VERSION);
    }

    @Test
    void measuresWhenStartedThroughALink() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(home.resolve("bin/contend")));

        assertThat(run(link, "--version")).isEqualTo("contend " + VERSION + "\n");
        run(link, "run", "MutexBenchmark.readMostly", "--threads=1", "--forks=1", "-p", "impl=mutex", "--out", "a run");
        assertThat(Command.rows(folder.resolve("a run"), "primary"))
                .isNotEmpty()
                .allSatisfy(row ->
                        assertThat(Double.parseDouble(row.getField("score"))).isPositive());
    }

    @Test
    void completesSubcommandsAndTheirOptions() throws Exception {
        assertThat(complete("comp")).isEqualTo("compare");
        assertThat(complete("check --bud")).isEqualTo("--budget");
        assertThat(complete("simulate --see")).isEqualTo("--seed --seeds");
    }

    @Test
    void completesSuitesAndAlgorithms() throws Exception {
        assertThat(complete("run sem")).isEqualTo("semaphore");
        assertThat(complete("run mutex --profile full bar")).isEqualTo("barrier");
        assertThat(complete("simulate ric")).isEqualTo("ricart-agrawala");
    }

    @Test
    void completesFileNames() throws Exception {
        Files.createFile(folder.resolve("mine.txt"));

        assertThat(complete("simulate central-detector --scenario min")).isEqualTo("mine.txt");
        assertThat(complete("run mutex --classpath min")).isEqualTo("mine.txt");
    }

    @Test
    void namesTheLicenceOfEachLibraryAndOfNoOther() throws Exception {
        List<String> listed = Files.readAllLines(home.resolve("THIRD-PARTY.md")).stream()
                .filter(line -> line.startsWith("| "))
                .flatMap(
                        row -> Pattern.compile("`(.+?)`").matcher(row).results().map(jar -> jar.group(1)))
                .toList();

        assertThat(Stream.of(home.resolve("lib").toFile().list())
                        .filter(name -> name.endsWith(".jar") && !name.startsWith("contend-"))
                        .map(name -> name.replaceFirst("-\\d.*", "")))
                .containsExactlyInAnyOrderElementsOf(listed);
        assertThat(home.resolve("LICENSE")).content().contains("Apache License");
        assertThat(home.resolve("licenses/LGPL-2.1.txt")).content().contains("LESSER GENERAL PUBLIC LICENSE");
    }

    private static String complete(String typed) throws Exception {
        String script = """
            . "$1"
            COMP_LINE="contend $2" COMP_WORDS=(contend $2)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _complete_contend
            echo "${COMPREPLY[*]}"
            """;
        return run("bash", "-c", script, "bash", home.resolve("completion.bash"), typed)
                .strip();
    }

    private static String run(Object... words) throws IOException, InterruptedException {
        var outcome = Command.startProgram(
                        folder, Stream.of(words).map(String::valueOf).toList())
                .outcome();
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return outcome.out();
    }
}
