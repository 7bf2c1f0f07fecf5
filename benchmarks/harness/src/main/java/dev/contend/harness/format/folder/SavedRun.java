package dev.contend.harness.format.folder;

import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import dev.contend.harness.model.run.RunManifest;
import dev.contend.harness.model.run.RunOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.jspecify.annotations.Nullable;

/** What a run folder tells beyond its scores. */
public final class SavedRun {
    private static final int SHORT_HASH = 10;

    private final Path folder;
    private final RunManifest manifest;

    private SavedRun(Path folder, RunManifest manifest) {
        this.folder = folder;
        this.manifest = manifest;
    }

    /** The run in a run folder, or each in a folder of shards; none for a file. */
    public static List<SavedRun> in(Path input) {
        if (!Files.isDirectory(input)) {
            return List.of();
        }
        return at(input)
                .map(List::of)
                .orElseGet(() -> PathPatterns.matching(input, "*").stream()
                        .flatMap(shard -> at(shard).stream())
                        .toList());
    }

    public static Optional<SavedRun> at(Path folder) {
        try {
            return ManifestFile.in(folder).map(manifest -> new SavedRun(folder, manifest));
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    public Optional<String> versus() {
        return manifest.option(RunOption.VERSUS);
    }

    public Optional<RepeatCommand> command() {
        return Optional.ofNullable(manifest.options()).map(options -> RepeatCommand.ofRun(options, manifest.seed()));
    }

    /** For people, by name and in the order in which to show them. */
    public Map<String, String> environment() {
        var facts = new LinkedHashMap<String, String>();
        BiConsumer<String, @Nullable Object> state = (name, value) -> {
            if (value != null) {
                facts.put(name, value instanceof Boolean yes ? (yes ? "yes" : "no") : value.toString());
            }
        };
        String commit = manifest.commit();
        RunManifest.Jdk jdk = manifest.jdk();
        state.accept("Started", manifest.started());
        if (commit != null) {
            state.accept(
                    "Commit",
                    commit.substring(0, Math.min(SHORT_HASH, commit.length()))
                            + (Boolean.TRUE.equals(manifest.uncommittedChanges()) ? ", with uncommitted changes" : ""));
        }
        state.accept("Processor", manifest.cpuModel());
        state.accept("Cores", manifest.cores());
        state.accept("System", manifest.system());
        if (jdk != null && jdk.version() != null) {
            state.accept("JDK", jdk.version() + (jdk.vmName() == null ? "" : ", " + jdk.vmName()));
        }
        state.accept("JMH", manifest.jmhVersion());
        state.accept("Profile", manifest.option(RunOption.PROFILE).orElse(null));
        state.accept("Shard", manifest.option(RunOption.SHARD).orElse(null));
        state.accept("Forks confined to their cores", manifest.coresConfined());
        state.accept("Waiting forks stopped", manifest.waitingForksStopped());
        return facts;
    }

    /** One histogram for each fork; none if the result has no log. */
    public List<Latencies> latencies(ResultKey key, Consumer<String> warn) {
        Path file = folder.resolve(RunFolder.histogramFile(key));
        if (!Files.isRegularFile(file)) {
            return List.of();
        }
        var forks = new ArrayList<Latencies>();
        try (var in = Files.newInputStream(file);
                var log = new HistogramLogReader(in)) {
            while (log.nextIntervalHistogram() instanceof Histogram fork) {
                forks.add(Latencies.of(fork));
            }
        } catch (IOException | RuntimeException damaged) {
            forks.clear();
        }
        if (forks.isEmpty()) {
            warn.accept(file + " cannot be read, so its latencies are not drawn.");
        }
        return forks;
    }
}
