package dev.contend.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.LongFunction;

/** The Markdown that GitHub shows for a step of a job. */
public final class StepSummary {
    /** GitHub drops the whole summary if it is larger. */
    private static final long MOST_BYTES = 1 << 20;

    private StepSummary() {}

    /** Does nothing outside GitHub Actions. {@code markdown} is told how many bytes there is room for. */
    public static void append(LongFunction<String> markdown, Terminal terminal) {
        String name = System.getenv("GITHUB_STEP_SUMMARY");
        if (name == null || name.isEmpty()) {
            return;
        }
        try {
            Path file = Path.of(name);
            String text = markdown.apply(MOST_BYTES - (Files.exists(file) ? Files.size(file) : 0) - 1);
            Files.writeString(
                    file, text.isEmpty() ? "" : "\n" + text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            terminal.tell("Cannot add to GITHUB_STEP_SUMMARY: " + e);
        }
    }
}
