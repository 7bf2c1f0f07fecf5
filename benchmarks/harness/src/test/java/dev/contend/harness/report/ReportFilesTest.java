package dev.contend.harness.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ReportFilesTest {
    @TempDir
    Path folder;

    private ReportFiles files;

    @BeforeEach
    void open() {
        files = new ReportFiles(folder);
    }

    @Test
    void replacesItsOwnPageUntilSomeoneEditsIt() throws IOException {
        files.writePage("first");
        files.writePage("second é");
        assertThat(Files.readString(files.page())).startsWith("second é");

        String edited = Files.readString(files.page()).replace("second", "Second");
        for (String own : new String[] {edited, "mine", ""}) {
            Files.writeString(files.page(), own);
            assertThatThrownBy(() -> files.writePage("third"))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("--out");
            assertThat(Files.readString(files.page())).isEqualTo(own);
        }
    }

    @Test
    void removesOnlyItsOwnOutdatedPlots() throws IOException {
        files.writePlots(Map.of("stale.svg", "1", "kept.svg", "1", "edited.svg", "1"));
        Path plots = files.plots();
        Files.copy(plots.resolve("stale.svg"), plots.resolve("for-the-paper.svg"));
        Files.writeString(plots.resolve("edited.svg"), "mine");
        Files.writeString(plots.resolve("logo.svg"), "mine");
        Files.createDirectory(plots.resolve("folder.svg"));

        assertThat(files.writePlots(Map.of("kept.svg", "2", "edited.svg", "2"))).containsExactly("edited.svg");

        assertThat(plots.toFile().list())
                .containsExactlyInAnyOrder("kept.svg", "edited.svg", "for-the-paper.svg", "logo.svg", "folder.svg");
        assertThat(plots.resolve("kept.svg")).content().startsWith("2");
        assertThat(plots.resolve("edited.svg")).hasContent("mine");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsTheUsersEvenIfItLeadsNowhere() throws IOException {
        Files.createSymbolicLink(files.page(), folder.resolve("elsewhere"));

        assertThatThrownBy(() -> files.writePage("page")).isInstanceOf(InputException.class);
        assertThat(files.page()).isSymbolicLink();
    }

    @Test
    @Timeout(60)
    @DisabledOnOs(OS.WINDOWS)
    void twoWritersAtOnceLeaveOneWholePage() throws Exception {
        Callable<Void> writer = () -> {
            for (int round = 0; round < 30; round++) {
                files.writePage(Thread.currentThread().getName().repeat(1000 + round));
            }
            return null;
        };
        try (var threads = Executors.newFixedThreadPool(2)) {
            for (var done : threads.invokeAll(Collections.nCopies(2, writer))) {
                done.get();
            }
        }
        files.requireRoom();
        assertThat(folder.toFile().list()).containsExactly("report.html");
    }
}
