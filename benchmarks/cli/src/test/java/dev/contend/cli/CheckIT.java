package dev.contend.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.input.PathPatterns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A project whose "build" copies compiled benchmarks and the scores that the commit declares for them. */
@DisabledOnOs(OS.WINDOWS)
class CheckIT {
    @TempDir
    static Path compiled;

    @TempDir
    Path folder;

    private Path project;

    @BeforeAll
    static void compile() throws IOException {
        String jmh = PathPatterns.matching(Command.TARGET.resolve("old-jmh"), "*.jar").stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        UserCode.jar("Declared", compiled, "-proc:full", "-cp", jmh + File.pathSeparator + agent());
    }

    private static Path agent() {
        return PathPatterns.matching(Command.TARGET.resolve("lib"), "contend-agent*")
                .getFirst();
    }

    @BeforeEach
    void commitTheBase() throws IOException {
        project = Files.createDirectory(folder.resolve("my project"));
        Files.writeString(project.resolve("contend.toml"), """
                build = '''cp '%s' b-1.jar && '%s/bin/jar' --update --file b-1.jar nanos'''
                jar = 'b-*.jar'
                classpath = '%s'
                turn = '1ms'
                """.formatted(
                        compiled.resolve("Declared.jar"),
                        System.getProperty("java.home"),
                        Command.TARGET.resolve("old-jmh/*")));
        declare("small=100\nlarge=100");
        git(project, "init", "--initial-branch=main");
        commit();
    }

    private void declare(String scores) throws IOException {
        Files.writeString(project.resolve("nanos"), scores);
    }

    private void commit() {
        commit("Declare");
    }

    private void commit(String message) {
        git(project, "add", "nanos", "contend.toml");
        git(
                project,
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.invalid",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "--allow-empty",
                "-m",
                message);
    }

    private static String git(Path where, String... arguments) {
        return Commands.output(Stream.concat(Stream.of("git", "-C", where.toString()), Stream.of(arguments))
                        .toArray(String[]::new))
                .orElseThrow();
    }

    @Test
    void aSlowdownInTheWorkingTreeFailsTheGateAndBothRunsAreSaved() throws Exception {
        declare("small=100\nlarge=107");

        var outcome = Command.run(project, "check --base main --out out");

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.out().lines().skip(1).limit(2))
                .satisfiesExactly(
                        line -> assertThat(line).contains("regressed", "size=large", "+7.0%"),
                        line -> assertThat(line).contains("unchanged", "size=small"));
        // The small one is decided after the first three pairs, and only the other gets more.
        assertThat(Command.rows(project.resolve("out/base"), "primary"))
                .extracting(row -> row.getField("param.size") + " " + row.getField("forks"))
                .containsExactly("small 3", "large 4");
        assertThat(Command.json(project.resolve("out/base/run.json"))
                        .get("commit")
                        .asString())
                .isEqualTo(git(project, "rev-parse", "main"));
        assertThat(project.resolve("out/comparison.xml")).content().contains("failures=\"1\"");
        assertThat(project.resolve("step-summary")).content().contains("**regressed**");
        assertThat(project.resolve("out/report.html"))
                .content()
                .contains("The change against its base", "contend check --base main --seed")
                .doesNotContain(folder.toString());
        assertThat(project.resolve("nanos")).hasContent("small=100\nlarge=107");
        assertThat(git(project, "worktree", "list").lines()).hasSize(1);
        assertThat(Command.run(project, "compare out/base out/new").out()).isEqualTo(outcome.out());

        declare("small=100\nlarge=broken");
        var again = Command.run(project, "check --base main -p size=large");
        assertThat(again.err()).contains("Using the cached build");
        assertThat(again.exit()).isEqualTo(1);
        assertThat(again.out()).contains("failed", "NumberFormatException");
    }

    @Test
    void aBaseThatCannotBeHadGetsItsRemedy() throws Exception {
        var broken = Command.run(
                project,
                "check --base main --new",
                compiled.resolve("Declared.jar"),
                "--build",
                "echo error: no luck; exit 3");
        assertThat(broken.exit()).isEqualTo(2);
        assertThat(broken.err()).contains("does not build", "error: no luck", "Choose a later --base");

        commit();
        git(folder, "clone", "--depth=1", project.toUri().toString(), "shallow");
        var shallow = Command.run(folder.resolve("shallow"), "check --base HEAD~1");
        assertThat(shallow.exit()).isEqualTo(2);
        assertThat(shallow.err()).contains("shallow clone", "git fetch --unshallow");
    }

    @Test
    void aPartialCloneBuildsItsWholeBaseAndATrailerAcceptsASlowdown() throws Exception {
        declare("small=100\nlarge=200");
        commit("Slow down\n\nContend-Accept: size=large");
        git(project, "config", "uploadpack.allowFilter", "true");
        git(folder, "clone", "--filter=blob:none", project.toUri().toString(), "partial");

        var outcome = Command.run(folder.resolve("partial"), "check --base HEAD~1 -p size=large --forks 1");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("+100%", "PASS: 1 accepted");
    }

    @Test
    void whatTheBudgetDoesNotReachIsUnmeasured() throws Exception {
        String sizes = IntStream.range(0, 40).mapToObj(size -> "s" + size).collect(joining(","));
        declare(sizes.replace(",", "=100\n") + "=100");
        commit();

        var outcome = Command.run(project, "check --base main --budget 15s --out out -p size=" + sizes);

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.out()).contains("NO VERDICT", "unmeasured", "Give --budget", "--shard");
        assertThat(Command.run(project, "compare out/base out/new").exit()).isEqualTo(2);
    }

    @Test
    void aBudgetThatAllowsNothingIsNoPass() throws Exception {
        var outcome = Command.run(project, "check --base main --budget 1s");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("--budget is too short");
    }

    @Test
    void shardsReadAsOneRunAndAMissingOneIsNamed() throws Exception {
        Command.run(project, "check --base main --dry-run");
        for (int shard = 1; shard <= 3; shard++) {
            var outcome = Command.run(
                    project,
                    "run --jar b-1.jar --forks 1 --turn 1ms --shard " + shard + "/3 --out shards/" + shard,
                    "--classpath",
                    Command.TARGET.resolve("old-jmh/*"));
            assertThat(outcome.exit()).as(outcome.err()).isZero();
            if (shard == 1) {
                assertThat(Command.run(project, "convert shards").err()).contains("lacks shard 2/3");
            }
        }

        assertThat(Command.rows(project.resolve("shards/1"), "primary")).hasSize(1);
        assertThat(Command.run(project, "convert shards --to csv").out()).contains(",small", ",large");
    }
}
