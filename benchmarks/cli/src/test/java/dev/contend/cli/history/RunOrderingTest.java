package dev.contend.cli.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.format.history.RunDiscovery;
import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Timeline;
import dev.contend.harness.model.Timeline.RunOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RunOrderingTest {
    @TempDir
    Path folder;

    @Test
    void commitsThatGitKnowsWinOverTimes() throws IOException {
        assertThat(Commands.output("git", "init", folder.toString())).isPresent();
        String older = "2026-02-01-" + commit().substring(0, 12) + ".json";
        String newer = "2026-01-01-" + commit() + ".json";
        List<HistoryRun> runs = runs(newer, older);

        assertOrder(RunOrdering.of(runs, null, folder), RunOrder.COMMIT, older, newer);
        assertOrder(RunOrdering.of(runs, RunOrder.TIME, folder), RunOrder.TIME, newer, older);
    }

    @Test
    void unknownCommitsLeaveTheTimes() throws IOException {
        List<HistoryRun> runs = runs("abc1234-20260102.json", "def5678-2026-01-01T10-30.json");

        assertOrder(
                RunOrdering.of(runs, null, folder),
                RunOrder.TIME,
                "def5678-2026-01-01T10-30.json",
                "abc1234-20260102.json");
        assertThatThrownBy(() -> RunOrdering.of(runs, RunOrder.COMMIT, folder))
                .hasMessageContaining("does not know abc1234");
    }

    @Test
    void aFolderIsReadByNumberAndWithoutItsOtherFiles() throws IOException {
        List<HistoryRun> runs = runs("run-10.csv", "run-9.csv", "README.md", ".hidden.json");

        assertOrder(RunOrdering.of(runs, null, folder), RunOrder.GIVEN, "run-9.csv", "run-10.csv");
        assertThatThrownBy(() -> RunOrdering.of(runs, RunOrder.TIME, folder))
                .hasMessageContaining("run-9.csv has no time");
    }

    @Test
    void shardsOfOneCommitAreOneRun() throws IOException {
        shard("one/a", "1/2", "abc1234");
        shard("one/b", "2/2", "abc1234");
        shard("two/c", "1/2", "abc1234");
        shard("two/d", "2/2", "def5678");

        assertOrder(
                RunOrdering.of(RunDiscovery.in(List.of(folder, folder)), RunOrder.GIVEN, folder),
                RunOrder.GIVEN,
                "one",
                "c",
                "d");
    }

    private void shard(String name, String shard, String commit) throws IOException {
        Path run = Files.createDirectories(folder.resolve(name));
        Files.writeString(run.resolve("results.json"), "[]");
        Files.writeString(
                run.resolve("run.json"),
                "{\"commit\": \"" + commit + "\", \"options\": {\"shard\": \"" + shard + "\"}}");
    }

    private List<HistoryRun> runs(String... names) throws IOException {
        for (String name : names) {
            Files.createFile(folder.resolve(name));
        }
        return RunDiscovery.in(List.of(folder));
    }

    private String commit() {
        String git = "git -c user.name=T -c user.email=t@example.org -c commit.gpgsign=false";
        return Commands.output(
                        "sh",
                        "-c",
                        "cd \"$0\" && " + git + " commit -q --allow-empty -m x && git rev-parse HEAD",
                        folder.toString())
                .orElseThrow();
    }

    private static void assertOrder(Timeline timeline, RunOrder order, String... names) {
        assertThat(timeline.order()).isEqualTo(order);
        assertThat(timeline.runs())
                .map(run -> run.path().getFileName().toString())
                .containsExactly(names);
    }
}
