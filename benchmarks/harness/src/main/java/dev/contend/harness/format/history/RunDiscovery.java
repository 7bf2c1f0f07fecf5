package dev.contend.harness.format.history;

import dev.contend.harness.format.folder.ManifestFile;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunManifest;
import dev.contend.harness.model.run.RunOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the runs that the inputs stand for, without reading their results. */
public final class RunDiscovery {
    private static final Pattern RESULT_FILE = Pattern.compile("(?i).*\\.(json|s?csv|tsv|te?xt|log|out)|data\\.js");
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");
    private static final List<String> OWN_FILES = List.of("results.json", "results.csv");
    private static final String REMEDY = "Give run folders, result files, or a folder of them.";

    private final List<Found> found = new ArrayList<>();

    /** A run named twice would be evidence twice, and links may form a loop. */
    private final Set<Path> seen = new HashSet<>();

    private record Found(Path path, Optional<RunManifest> manifest, boolean listed) {}

    private RunDiscovery() {}

    /** In the order given, and within a folder by name. */
    public static List<HistoryRun> in(List<Path> inputs) {
        var runs = new RunDiscovery();
        for (Path input : inputs) {
            try {
                boolean repeated = runs.seen.contains(identity(input));
                int before = runs.found.size();
                runs.add(input, true);
                if (!repeated && runs.found.size() == before && !runs.holdsOneIn(input)) {
                    throw new InputException(input + " holds no runs. " + REMEDY);
                }
            } catch (IOException e) {
                throw InputException.of("Cannot read " + input, e, REMEDY);
            }
        }
        return runs.named();
    }

    private boolean holdsOneIn(Path folder) {
        return found.stream().anyMatch(run -> run.path().startsWith(folder));
    }

    private void add(Path path, boolean listed) throws IOException {
        if (!seen.add(identity(path))) {
            return;
        }
        if (!Files.isDirectory(path) || isRunFolder(path)) {
            found.add(new Found(path, ManifestFile.in(path), listed));
            return;
        }
        List<Path> children = children(path);
        List<Optional<RunManifest>> manifests = children.stream()
                .filter(Files::isDirectory)
                .map(ManifestFile::in)
                .toList();
        if (areShardsOfOneRun(manifests)) {
            found.add(new Found(path, manifests.getFirst(), listed));
            return;
        }
        for (Path child : children) {
            if (Files.isDirectory(child) || RESULT_FILE.matcher(name(child)).matches()) {
                add(child, false);
            }
        }
    }

    /** A pipe has no real path. */
    private static Path identity(Path path) throws IOException {
        return Files.exists(path) && !Files.isDirectory(path) && !Files.isRegularFile(path) ? path : path.toRealPath();
    }

    /** A folder of nights may have a copy of the latest under the same name. */
    private static boolean isRunFolder(Path folder) throws IOException {
        return OWN_FILES.stream().map(folder::resolve).anyMatch(Files::exists)
                && (Files.exists(folder.resolve(ManifestFile.NAME))
                        || children(folder).stream()
                                .allMatch(child -> OWN_FILES.contains(name(child))
                                        || !(Files.isDirectory(child)
                                                || RESULT_FILE
                                                        .matcher(name(child))
                                                        .matches())));
    }

    private static List<Path> children(Path folder) throws IOException {
        try (var children = Files.list(folder)) {
            return children.filter(child ->
                            !name(child).startsWith(".") && !name(child).equals(ManifestFile.NAME) && !isReport(child))
                    // Of a run and a link to it, such as "latest", the run has the telling name.
                    .sorted(Comparator.comparing(Files::isSymbolicLink)
                            .thenComparing(RunDiscovery::name, RunNames.NATURAL_ORDER))
                    .toList();
        }
    }

    /** A report written beside some runs must not change how they are read. */
    private static boolean isReport(Path path) {
        return (name(path).equals("plots") || name(path).equals("report.html"))
                && Files.exists(path.resolveSibling("report.html"));
    }

    private static boolean areShardsOfOneRun(List<Optional<RunManifest>> manifests) {
        return manifests.stream()
                                .flatMap(each -> each.flatMap(manifest -> manifest.option(RunOption.SHARD)).stream())
                                .distinct()
                                .count()
                        == manifests.size()
                && manifests.stream()
                                .map(each -> each.map(RunManifest::commit))
                                .distinct()
                                .count()
                        == 1;
    }

    /** The names of its folders count too, as in {@code 3f2a9c1/jmh-result.json}, but not those that all runs are in. */
    private List<HistoryRun> named() {
        List<Path> paths = found.stream()
                .map(each -> each.path.toAbsolutePath().normalize())
                .toList();
        int shared = 0;
        while (allShare(paths, shared)) {
            shared++;
        }
        int from = shared;
        List<String> names = paths.stream()
                .map(path -> path.subpath(from, path.getNameCount()).toString().replace(File.separatorChar, '/'))
                .toList();
        List<String> dated = RunNames.withYearsFirst(names);
        return IntStream.range(0, found.size())
                .mapToObj(index -> run(found.get(index), names.get(index), dated.get(index)))
                .toList();
    }

    private static boolean allShare(List<Path> paths, int index) {
        return !paths.isEmpty()
                && paths.stream()
                        .allMatch(path -> path.getNameCount() > index + 1
                                && path.getName(index).equals(paths.getFirst().getName(index)));
    }

    private static HistoryRun run(Found found, String name, String dated) {
        String own = dated.substring(dated.lastIndexOf('/') + 1);
        return new HistoryRun(
                found.path,
                name,
                found.manifest
                        .map(RunManifest::commit)
                        .filter(HASH.asMatchPredicate())
                        .or(() -> RunNames.commit(own))
                        .or(() -> RunNames.commit(dated))
                        .orElse(null),
                found.manifest
                        .map(RunManifest::started)
                        .map(text -> instant(text, found.path))
                        .or(() -> RunNames.time(own))
                        .or(() -> RunNames.time(dated))
                        .orElse(null),
                found.listed,
                found.manifest.isPresent());
    }

    private static Instant instant(String text, Path run) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new InputException(run + ": 'started' in run.json is not a time such as 2026-01-31T12:00:00Z.", e);
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
