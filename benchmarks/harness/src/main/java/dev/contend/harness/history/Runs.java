package dev.contend.harness.history;

import dev.contend.harness.input.InputException;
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
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Finds the runs that the inputs stand for, without reading their results. */
public final class Runs {
    private static final Pattern RESULT_FILE = Pattern.compile("(?i).*\\.(json|s?csv|tsv|te?xt|log|out)");
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");
    private static final String REMEDY = "Give run folders, result files, or a folder of them.";

    private final List<Run> found = new ArrayList<>();

    /** A run named twice would be evidence twice, and links may form a loop. */
    private final Set<Path> seen = new HashSet<>();

    private Runs() {}

    /** In the order given, and within a folder by name. */
    public static List<Run> in(List<Path> inputs) {
        var runs = new Runs();
        for (Path input : inputs) {
            try {
                boolean repeated = runs.seen.contains(identity(input));
                int before = runs.found.size();
                runs.add(input);
                if (!repeated && runs.found.size() == before && !runs.holdsOneIn(input)) {
                    throw new InputException(input + " holds no runs. " + REMEDY);
                }
            } catch (IOException e) {
                throw InputException.of("Cannot read " + input, e, REMEDY);
            }
        }
        return List.copyOf(runs.found);
    }

    private boolean holdsOneIn(Path folder) {
        return found.stream().anyMatch(run -> run.path().startsWith(folder));
    }

    private void add(Path path) throws IOException {
        if (!seen.add(identity(path))) {
            return;
        }
        if (!Files.isDirectory(path) || isRunFolder(path)) {
            found.add(run(path, manifest(path)));
            return;
        }
        List<Path> children = children(path);
        List<JsonNode> manifests =
                children.stream().filter(Files::isDirectory).map(Runs::manifest).toList();
        if (areShardsOfOneRun(manifests)) {
            found.add(run(path, manifests.getFirst()));
            return;
        }
        for (Path child : children) {
            if (Files.isDirectory(child) || RESULT_FILE.matcher(name(child)).matches()) {
                add(child);
            }
        }
    }

    /** A pipe has no real path. */
    private static Path identity(Path path) throws IOException {
        return Files.exists(path) && !Files.isDirectory(path) && !Files.isRegularFile(path) ? path : path.toRealPath();
    }

    private static boolean isRunFolder(Path folder) {
        return Files.exists(folder.resolve("results.json")) || Files.exists(folder.resolve("results.csv"));
    }

    private static List<Path> children(Path folder) throws IOException {
        try (var children = Files.list(folder)) {
            return children.filter(child ->
                            !name(child).startsWith(".") && !name(child).equals("run.json") && !isReport(child))
                    .sorted(Comparator.comparing(Runs::name, RunNames.NATURAL_ORDER))
                    .toList();
        }
    }

    /** A report written beside some runs must not change how they are read. */
    private static boolean isReport(Path path) {
        return (name(path).equals("plots") || name(path).equals("report.html"))
                && Files.exists(path.resolveSibling("report.html"));
    }

    private static boolean areShardsOfOneRun(List<JsonNode> manifests) {
        List<JsonNode> shards =
                manifests.stream().map(each -> each.at("/options/shard")).toList();
        return shards.stream().allMatch(JsonNode::isString)
                && Set.copyOf(shards).size() == shards.size()
                && manifests.stream()
                                .map(each -> each.path("commit"))
                                .distinct()
                                .count()
                        == 1;
    }

    private static JsonNode manifest(Path folder) {
        Path file = folder.resolve("run.json");
        try {
            return Files.exists(file) ? JsonMapper.shared().readTree(file) : MissingNode.getInstance();
        } catch (JacksonException e) {
            throw new InputException("Cannot read " + file + ": " + e.getOriginalMessage(), e);
        }
    }

    /** The name of a folder that holds nothing else counts too, as in {@code 3f2a9c1/jmh-result.json}. */
    private static Run run(Path path, JsonNode manifest) {
        Path parent = path.getParent();
        String outer = parent != null && hasOneEntry(parent) ? name(parent) : "";
        return new Run(
                path,
                text(manifest, "commit")
                        .filter(HASH.asMatchPredicate())
                        .or(() -> RunNames.commit(name(path)))
                        .or(() -> RunNames.commit(outer))
                        .orElse(null),
                text(manifest, "started")
                        .map(text -> instant(text, path))
                        .or(() -> RunNames.time(name(path)))
                        .or(() -> RunNames.time(outer))
                        .orElse(null));
    }

    private static boolean hasOneEntry(Path folder) {
        try (var entries = Files.list(folder)) {
            return entries.filter(entry -> !isReport(entry)).limit(2).count() == 1;
        } catch (IOException unlisted) {
            return false;
        }
    }

    private static Optional<String> text(JsonNode manifest, String field) {
        return Optional.of(manifest.path(field)).filter(JsonNode::isString).map(JsonNode::stringValue);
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
