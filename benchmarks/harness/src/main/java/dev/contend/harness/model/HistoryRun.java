package dev.contend.harness.model;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one run's results are, and what places it among the others.
 *
 * @param name its path from the folder that holds all the runs
 * @param commit in lower-case hexadecimal, perhaps abbreviated; null where unknown, as is {@code time}
 * @param listed whether it was named on the command line, and not found in a folder
 * @param whole whether it is known to be a whole run, and not perhaps one of several files of a night
 */
public record HistoryRun(
        Path path,
        String name,
        @Nullable String commit,
        @Nullable Instant time,
        boolean listed,
        boolean whole) {
    private static final int SHORT_HASH = 10;

    public HistoryRun(Path path, @Nullable String commit, @Nullable Instant time) {
        this(path, path.toString(), commit, time, true, true);
    }

    /** The commit if it is known, so that two labels make a range for git. */
    public String label() {
        return commit == null ? path.toString() : commit.substring(0, Math.min(SHORT_HASH, commit.length()));
    }
}
