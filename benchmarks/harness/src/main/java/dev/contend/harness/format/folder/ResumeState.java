package dev.contend.harness.format.folder;

import dev.contend.harness.model.run.RunOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to resume a run. It holds the options as they were given, absolute paths included, so it is a file of
 * its own that goes when the run is complete.
 *
 * @param arguments those of its {@link #options}, with the seed filled in
 * @param fingerprints digests of what must not change in the middle of a run, by the name to report
 */
public record ResumeState(
        int formatVersion,
        Map<String, List<String>> arguments,
        Instant started,
        @Nullable String commit,
        boolean uncommittedChanges,
        Map<String, String> fingerprints) {
    /** No other version can resume the run: its options and its rules for warming up may differ. */
    public static final int FORMAT_VERSION = 2;

    public RunOptions options() {
        return RunOptions.parse(arguments);
    }
}
