package dev.contend.cli.option;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where measurements go, if anywhere. */
public final class FolderOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "A new or empty folder for the results. Default: results/runs/TIME.")
    @Nullable
    public Path out;

    @Option(
            names = "--resume",
            description = "Finish what was begun in --out; for run, by default the latest unfinished one.")
    public boolean resume;

    @Option(names = "--dry-run", description = "Show the plan and its time, and measure nothing.")
    public boolean dryRun;
}
