package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class BisectIT {
    private static final String BISECT = "bisect -p size=large --forks 1 --out out --good ";

    @TempDir
    static Path compiled;

    @TempDir
    Path folder;

    private DeclaredProject project;
    private String first;

    @BeforeAll
    static void compile() throws IOException {
        DeclaredProject.compile(compiled);
    }

    @BeforeEach
    void commitTheFirst() throws IOException {
        project = DeclaredProject.create(folder.resolve("my project"), compiled.resolve("Declared.jar"));
        first = project.git("rev-parse", "HEAD");
    }

    private String commit(String score) throws IOException {
        project.declare("large=" + score);
        return project.commit("Score " + score);
    }

    private Command.Outcome bisect(String good, String bad) throws Exception {
        return Command.run(project.root(), BISECT + good + " --bad " + bad);
    }

    @Test
    void stepsRoundABrokenBuildAndConfirmsTheCulprit() throws Exception {
        commit("101");
        commit("unbuildable");
        commit("102");
        String culprit = commit("200");
        commit("201");

        var outcome = bisect(first, "main");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out().lines().toList().getLast()).isEqualTo(culprit);
        assertThat(outcome.err()).contains("is untestable");
        assertThat(Command.json(project.root().resolve("out/confirmations/1/comparison.json"))
                        .at("/results/0/base")
                        .asDouble())
                .isCloseTo(102, within(0.01));
        assertThat(project.git("branch", "--show-current")).isEqualTo("main");
    }

    @Test
    void aCulpritAfterABrokenBuildGivesARange() throws Exception {
        commit("unbuildable");
        String slow = commit("200");

        var outcome = bisect(first, "main");

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.out().lines().toList().getLast()).isEqualTo(first + ".." + slow);
    }

    @Test
    void aMergedBranchIsSearched() throws Exception {
        project.git("switch", "-c", "topic");
        String culprit = commit("200");
        project.commit("Tidy");
        project.git("switch", "main");
        project.commit("Go on");
        project.git("merge", "--no-ff", "-m", "Merge", "topic");

        var outcome = bisect(first, "main");

        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out().lines().toList().getLast()).isEqualTo(culprit);
    }

    @Test
    void endsThatGiveNothingToFindAreRefused() throws Exception {
        project.commit("Change nothing");

        assertThat(bisect("main", "main").err()).contains("the same commit");
        assertThat(bisect("nowhere", "main").err()).contains("--good", "nowhere");
        var outcome = bisect(first, "main");
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("No benchmark has regressed");
    }
}
