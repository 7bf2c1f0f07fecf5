package dev.contend.harness.format.read;

import dev.contend.harness.format.folder.ManifestFile;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.Source.Coverage;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import dev.contend.harness.model.input.TextFile;
import dev.contend.harness.model.run.RunManifest;
import dev.contend.harness.model.run.RunOption;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads results from files and run folders, telling the format from the content. */
public final class Sources {
    /** A log's {@code [info]} or {@code [12:00]} is no array. */
    private static final Pattern JSON = Pattern.compile("(?:\\s*+//.*+)*+[\\s\\[]*+(?:\\{\\s*+(?:[\"}/]|$)|]|$)");

    private static final Pattern FENCED_JSON = Pattern.compile("\\s*+```\\w*+[\\s\\[]*+\\{");
    private static final Pattern TABLE_OF_FILE = Pattern.compile("(?s)(.+)#(\\d{1,6})");
    private static final String FORMATS = "Give a run folder, or JMH's JSON, CSV, SCSV, text or console log.";
    private static final int MOST_MEGABYTES = 1024;

    /** The characters by which to tell the format. */
    private static final int HEAD = 1 << 16;

    private Sources() {}

    /** The results of one run, with its commit and time if the file holds many runs and says. */
    public record Dated(
            Source source,
            @Nullable String commit,
            @Nullable Instant time) {}

    /**
     * Reads a file, a pipe or a run folder. A folder of shards reads as one run, and {@code FILE#2} as a file's second table.
     *
     * @throws InputException if it is missing or unreadable, or holds no results
     */
    public static Source read(Path path) {
        return requireResults(readOne(path));
    }

    /** For a history. A file may hold many runs, or one without results, whose first warning says why. */
    public static List<Dated> readRuns(Path path) {
        try {
            return readWhole(path);
        } catch (OutOfMemoryError e) {
            throw new InputException(
                    path + " does not fit in memory. Split it, or raise the heap, as with JAVA_TOOL_OPTIONS=-Xmx4g.",
                    e);
        }
    }

    private static Source readOne(Path path) {
        List<Dated> runs = readRuns(path);
        if (runs.size() > 1) {
            throw new InputException(path + " is a history of " + runs.size() + " runs. Give it to 'contend history'.");
        }
        return runs.getFirst().source;
    }

    private static Source requireResults(Source source) {
        if (source.results().isEmpty()) {
            throw new InputException(source.name() + " holds no results. "
                    + (source.warnings().isEmpty()
                            ? FORMATS
                            : "\n" + source.warnings().getFirst()));
        }
        return source;
    }

    private static List<Dated> readWhole(Path path) {
        var parsed = new ParsedResults();
        Optional<RunManifest> manifest = Optional.empty();
        Matcher table = TABLE_OF_FILE.matcher(path.toString());
        List<Dated> history = List.of();
        if (!Files.exists(path) && table.matches()) {
            readResults(Path.of(table.group(1)), parsed);
            parsed.keepTable(Integer.parseInt(table.group(2)), Path.of(table.group(1)));
        } else if (!Files.isDirectory(path)) {
            history = readResults(path, parsed);
        } else if (isRunFolder(path)) {
            manifest = ManifestFile.in(path);
            readFolder(path, parsed, manifest);
        } else {
            return List.of(new Dated(readShards(path), null, null));
        }
        return history.isEmpty()
                ? List.of(new Dated(
                        parsed.toSource(
                                path.toString(),
                                manifest.map(RunManifest::cpuModel).orElse(null),
                                manifest.map(RunManifest::cores).orElse(null)),
                        null,
                        null))
                : history;
    }

    private static boolean isRunFolder(Path folder) {
        return Files.exists(folder.resolve("results.json")) || Files.exists(folder.resolve("results.csv"));
    }

    /** A folder that holds the folders of one run's shards. A missing one would make its benchmarks look removed. */
    private static Source readShards(Path parent) {
        var folders = new TreeMap<String, Path>();
        var runs = new HashSet<String>();
        int count = 0;
        for (Path folder : PathPatterns.matching(parent, "*")) {
            RunManifest manifest = ManifestFile.in(folder).orElse(null);
            if (manifest != null) {
                String shard = manifest.option(RunOption.SHARD).orElse(null);
                if (shard == null || !shard.matches("\\d{1,4}/\\d{1,4}") || folders.put(shard, folder) != null) {
                    throw new InputException(parent
                            + " holds runs that are not the shards of one run. Name one, such as " + folder + ".");
                }
                count = Integer.parseInt(shard.substring(shard.indexOf('/') + 1));
                runs.add(manifest.commit() + " " + count);
            }
        }
        if (runs.size() != 1) {
            throw new InputException(parent
                    + (runs.isEmpty()
                            ? " is not a run folder: it has no results.json or results.csv. Name a file in it."
                            : " holds shards of different commits or counts, which are not one run."));
        }
        for (int index = 1; index <= count; index++) {
            if (!folders.containsKey(index + "/" + count)) {
                throw new InputException(parent + " lacks shard " + index + "/" + count
                        + ". Add its folder, or give 'contend convert' the others one by one.");
            }
        }
        return together(
                parent.toString(),
                folders.values().stream().map(Sources::readOne).toList());
    }

    /** Reads several inputs as one. A result that recurs is kept apart by its file. */
    public static Source readAll(List<Path> paths) {
        // With more shards than cases, some have nothing to measure.
        List<Source> sources = paths.stream()
                .map(path ->
                        paths.size() > 1 && Files.exists(path.resolve(ManifestFile.NAME)) ? readOne(path) : read(path))
                .toList();
        return sources.size() == 1
                ? sources.getFirst()
                : requireResults(together(
                        String.join(", ", sources.stream().map(Source::name).toList()), sources));
    }

    private static Source together(String name, List<Source> sources) {
        var found = new ArrayList<Repeats.Occurrence>();
        var warnings = new ArrayList<String>();
        List<String> origins = shortNames(sources);
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            warnings.addAll(source.warnings());
            for (Result result : source.results()) {
                found.add(new Repeats.Occurrence(
                        withHeatsOf((i + 1) + "/", result), new FileLocation(source.name(), 0), origins.get(i)));
            }
        }
        var repeats = new Repeats(found, warnings::add);
        Source first = sources.getFirst();
        boolean oneMachine = sources.stream()
                .allMatch(source -> Objects.equals(source.cpuModel(), first.cpuModel())
                        && Objects.equals(source.machineCores(), first.machineCores()));
        return new Source(
                name,
                repeats.results(),
                oneMachine ? first.cpuModel() : null,
                oneMachine ? first.machineCores() : null,
                warnings,
                Collections.max(sources.stream().map(Source::coverage).toList()),
                Stream.concat(
                                repeats.first().map(repeat -> repeat + " Give one of them.").stream(),
                                sources.stream().flatMap(source -> Stream.ofNullable(source.ambiguity())))
                        .findFirst()
                        .orElse(null));
    }

    /** As few of the last names of their paths as tell them apart, so that nothing of the machine is given away. */
    private static List<String> shortNames(List<Source> sources) {
        List<Path> paths = sources.stream()
                .map(source -> Path.of(source.name()).toAbsolutePath().normalize())
                .toList();
        for (int depth = 1; ; depth++) {
            int kept = depth;
            List<String> names = paths.stream()
                    .map(path -> path.subpath(Math.max(0, path.getNameCount() - kept), path.getNameCount())
                            .toString())
                    .toList();
            if (Set.copyOf(names).size() == Set.copyOf(paths).size()) {
                return names;
            }
        }
    }

    /** Every run numbers its heats from 1, and forks of different runs never ran together. */
    private static Result withHeatsOf(String run, Result result) {
        var metrics = new ArrayList<Metric>();
        for (Metric m : result.metrics()) {
            List<ForkScore> forks = m.forks().stream()
                    .map(fork -> fork.heat() == null || fork.heat().startsWith(ForkScore.SHARED_HEAT)
                            ? fork
                            : new ForkScore(fork.score(), fork.iterations(), run + fork.heat()))
                    .toList();
            metrics.add(new Metric(
                    m.name(), m.unit(), m.better(), m.estimate(), forks, m.forkCount(), m.samples(), m.priorDegrees()));
        }
        return new Result(
                result.key(), metrics, result.latencies(), result.setup(), result.failure(), result.warnings());
    }

    private static void readFolder(Path folder, ParsedResults parsed, Optional<RunManifest> manifest) {
        Path results = folder.resolve(Files.exists(folder.resolve("results.json")) ? "results.json" : "results.csv");
        readResults(results, parsed);
        if (manifest.isEmpty()) {
            return;
        }
        var place = new FileLocation(folder.resolve(ManifestFile.NAME).toString(), 0);
        for (RunManifest.FailureEntry failure : manifest.get().failures()) {
            RunManifest.Key saved = failure.key();
            var key = new ResultKey(
                    saved.benchmark(),
                    ForeignMetrics.mode(saved.mode(), place),
                    saved.threads(),
                    saved.cores(),
                    saved.params());
            if (!parsed.has(key) || results.endsWith("results.json")) {
                parsed.add(Result.failed(key, Objects.requireNonNullElse(failure.cause(), "")), place);
            }
        }
        parsed.covers(Coverage.WHOLE);
        if (Boolean.FALSE.equals(manifest.get().complete())) {
            parsed.cutShort(folder + ": the run is incomplete. Finish it by repeating its command with --resume.");
        }
    }

    /** Returns the runs of a file that holds a history, and otherwise none. */
    private static List<Dated> readResults(Path path, ParsedResults parsed) {
        String file = path.toString();
        try (BufferedReader text = open(path)) {
            String head = head(text);
            Character separator = CsvResults.separatorOf(head);
            Matcher history = ActionHistory.START.matcher(head);
            if (head.isBlank() && head.length() < HEAD) {
                parsed.warn(file + " is empty. " + FORMATS);
            } else if (head.substring(0, Math.min(head.length(), 16)).indexOf('\0') >= 0) {
                parsed.warn(file + " is not text: unpack it, or save it as CSV in UTF-8. " + FORMATS);
            } else if (history.lookingAt()) {
                var _ = text.skip(history.end());
                return ActionHistory.read(text, file);
            } else if (JSON.matcher(head).lookingAt()) {
                JsonResults.read(text, file, parsed);
            } else if (FENCED_JSON.matcher(head).lookingAt()) {
                JsonResults.read(Reader.of(text.readAllAsString().replaceAll("(?m)^```.*+", "")), file, parsed);
            } else if (separator != null) {
                CsvResults.read(text, separator, file, parsed);
            } else {
                TextResults.read(text, file, parsed);
            }
            return List.of();
        } catch (IOException e) {
            throw InputException.of("Cannot read " + path, e, FORMATS);
        }
    }

    private static String head(BufferedReader text) throws IOException {
        char[] head = new char[HEAD];
        text.mark(HEAD + 1);
        int length = Math.max(0, text.read(head));
        text.reset();
        return new String(head, 0, length);
    }

    private static BufferedReader open(Path path) {
        try {
            return TextFile.open(path, MOST_MEGABYTES);
        } catch (IOException e) {
            throw InputException.of("Cannot read " + path, e, FORMATS);
        }
    }
}
