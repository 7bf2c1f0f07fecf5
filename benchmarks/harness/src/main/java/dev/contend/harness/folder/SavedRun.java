package dev.contend.harness.folder;

import dev.contend.harness.input.PathPatterns;
import dev.contend.harness.result.Latencies;
import dev.contend.harness.result.ResultKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a run folder tells beyond its scores. Anyone may have edited it, so whatever is amiss counts as not stated. */
public final class SavedRun {
    private static final int SHORT_HASH = 10;

    private final Path folder;
    private final JsonNode manifest;

    private SavedRun(Path folder, JsonNode manifest) {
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
        Path file = folder.resolve("run.json");
        try {
            return Files.isRegularFile(file)
                    ? Optional.of(new SavedRun(folder, JsonMapper.shared().readTree(file)))
                    : Optional.empty();
        } catch (JacksonException unreadable) {
            return Optional.empty();
        }
    }

    public Optional<String> versus() {
        return text("/options/versus");
    }

    public Optional<RepeatCommand> command() {
        return manifest.path("options").isObject() ? Optional.of(RepeatCommand.ofRun(manifest)) : Optional.empty();
    }

    /** For people, by name and in the order in which to show them. */
    public Map<String, String> environment() {
        var facts = new LinkedHashMap<String, String>();
        text("/started").ifPresent(time -> facts.put("Started", time));
        text("/commit")
                .ifPresent(commit -> facts.put(
                        "Commit",
                        commit.substring(0, Math.min(SHORT_HASH, commit.length()))
                                + (manifest.path("uncommittedChanges").asBoolean(false)
                                        ? ", with uncommitted changes"
                                        : "")));
        text("/cpuModel").ifPresent(model -> facts.put("Processor", model));
        text("/cores").ifPresent(cores -> facts.put("Cores", cores));
        text("/system").ifPresent(system -> facts.put("System", system));
        text("/jdk/version")
                .ifPresent(version -> facts.put(
                        "JDK",
                        version + text("/jdk/vmName").map(name -> ", " + name).orElse("")));
        text("/jmhVersion").ifPresent(version -> facts.put("JMH", version));
        text("/options/profile").ifPresent(profile -> facts.put("Profile", profile));
        text("/options/shard").ifPresent(shard -> facts.put("Shard", shard));
        text("/coresConfined")
                .ifPresent(
                        confined -> facts.put("Forks confined to their cores", confined.equals("true") ? "yes" : "no"));
        text("/waitingForksStopped")
                .ifPresent(stopped -> facts.put("Waiting forks stopped", stopped.equals("true") ? "yes" : "no"));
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

    private Optional<String> text(String pointer) {
        return RepeatCommand.text(manifest.at(pointer));
    }
}
