package dev.contend.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class CheckIT {
    @TempDir
    static Path compiled;

    @TempDir
    Path folder;

    private DeclaredProject repository;
    private Path project;

    @BeforeAll
    static void compile() throws IOException {
        DeclaredProject.compile(compiled);
    }

    @BeforeEach
    void commitTheBase() throws IOException {
        project = folder.resolve("my project");
        repository = DeclaredProject.create(project, compiled.resolve("Declared.jar"));
    }

    @Test
    void aSlowdownInTheWorkingTreeFailsTheGateAndBothRunsAreSaved() throws Exception {
        repository.declare("small=100\nlarge=107");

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
                .isEqualTo(repository.git("rev-parse", "main"));
        assertThat(project.resolve("out/comparison.xml")).content().contains("failures=\"1\"");
        assertThat(project.resolve("step-summary")).content().contains("**regressed**");
        assertThat(project.resolve("out/report.html"))
                .content()
                .contains("The change against its base", "contend check --base main --seed")
                .doesNotContain(folder.toString());
        assertThat(project.resolve("nanos")).hasContent("small=100\nlarge=107");
        assertThat(repository.git("worktree", "list").lines()).hasSize(1);
        assertThat(Command.run(project, "compare out/base out/new").out()).isEqualTo(outcome.out());

        repository.declare("small=100\nlarge=broken");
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

        repository.commit("Declare");
        repository.git("clone", "--depth=1", project.toUri().toString(), "../shallow");
        var shallow = Command.run(folder.resolve("shallow"), "check --base HEAD~1");
        assertThat(shallow.exit()).isEqualTo(2);
        assertThat(shallow.err()).contains("shallow clone", "git fetch --unshallow");
    }

    @Test
    void aPartialCloneBuildsItsWholeBaseAndATrailerAcceptsASlowdown() throws Exception {
        repository.declare("small=100\nlarge=200");
        repository.commit("Slow down\n\nContend-Accept: size=large");
        repository.git("config", "uploadpack.allowFilter", "true");
        repository.git("clone", "--filter=blob:none", project.toUri().toString(), "../partial");

        var outcome = Command.run(folder.resolve("partial"), "check --base HEAD~1 -p size=large --forks 1");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("+100%", "PASS: 1 accepted");
    }

    @Test
    void aMergedTrailerAcceptsNothingInAShallowClone() throws Exception {
        repository.commit("Merged long ago\n\nContend-Accept: .*");
        repository.git("switch", "-c", "topic");
        repository.declare("small=100\nlarge=200");
        repository.commit("Slow down");
        repository.git("switch", "main");
        repository.commit("Go on");
        repository.git("clone", "--depth=2", "--branch=topic", project.toUri().toString(), "../shallow");
        repository.git("-C", "../shallow", "fetch", "--depth=1", "origin", "main");

        var outcome = Command.run(folder.resolve("shallow"), "check --base FETCH_HEAD -p size=large --forks 1");

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.err()).contains("Contend-Accept are ignored");
    }

    @Test
    void aDependencyWhoseJarIsRenamedIsCompared() throws Exception {
        Path lib = Files.createDirectory(project.resolve("lib"));
        Path contents = Files.createDirectory(folder.resolve("dependency"));
        Files.writeString(contents.resolve("setting"), "old");
        UserCode.pack(contents, lib.resolve("dependency-1.jar"));
        repository.git("add", "lib");
        repository.commit("Depend");
        Files.delete(lib.resolve("dependency-1.jar"));
        Files.writeString(contents.resolve("setting"), "new");
        UserCode.pack(contents, lib.resolve("dependency-2.jar"));

        var outcome = Command.run(
                project, "check --base main --dry-run --classpath", "lib/*" + File.pathSeparator + UserCode.JMH);

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("setting").doesNotContain("unaffected");
    }

    @Test
    void whatTheBudgetDoesNotReachIsUnmeasured() throws Exception {
        String sizes = IntStream.range(0, 40).mapToObj(size -> "s" + size).collect(joining(","));
        repository.declare(sizes.replace(",", "=100\n") + "=100");
        repository.commit("Declare");

        var outcome = Command.run(project, "check --base main --all --budget 15s --out out -p size=" + sizes);

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.out()).contains("NO VERDICT", "unmeasured", "Give --budget", "--shard");
        assertThat(Command.run(project, "compare out/base out/new").exit()).isEqualTo(2);
    }

    @Test
    void aBudgetThatAllowsNothingIsNoPass() throws Exception {
        var outcome = Command.run(project, "check --base main --all --budget 1s");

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
                    UserCode.JMH);
            assertThat(outcome.exit()).as(outcome.err()).isZero();
            if (shard == 1) {
                assertThat(Command.run(project, "convert shards").err()).contains("lacks shard 2/3");
            }
        }

        assertThat(Command.rows(project.resolve("shards/1"), "primary")).hasSize(1);
        assertThat(Command.run(project, "convert shards --to csv").out()).contains(",small", ",large");
    }

    @Test
    void equalBuildsPassWithoutAFork() throws Exception {
        repository.commit("Change nothing");

        var outcome = Command.run(project, "check --base HEAD~1 --out out");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("PASS: 2 unaffected");
        assertThat(Command.rows(project.resolve("out/new"), "primary")).isEmpty();
    }
}
