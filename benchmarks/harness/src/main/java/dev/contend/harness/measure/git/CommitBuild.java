package dev.contend.harness.measure.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.PathPatterns;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A commit that has been built in the cache, apart from the working tree.
 *
 * @param root the checkout
 */
public record CommitBuild(String commit, Path root, Path jar) {
    private static final int BUILDS_KEPT = 8;

    /** A build that was used this recently may be being measured. */
    private static final Duration LEAST_AGE_TO_DELETE = Duration.ofDays(1);

    /** Builds of version 1 may lack files, if they came from a partial clone. */
    private static final int CACHE_VERSION = 2;

    private static final String BUILT = "built";

    /** {@code role} is what messages call it, such as "the base". */
    public static CommitBuild of(String commit, String role, BuildRecipe recipe, Consumer<String> tell)
            throws IOException, InterruptedException {
        String prefix = Git.prefix();
        if (!Path.of(prefix).resolve(recipe.jar()).normalize().startsWith("..")
                && !recipe.jar().isAbsolute()) {
            return build(commit, role, prefix, recipe, tell);
        }
        throw new InputException(
                "--jar " + recipe.jar() + " is outside the repository, so the builds of all commits would share it.");
    }

    private static CommitBuild build(
            String commit, String role, String prefix, BuildRecipe recipe, Consumer<String> tell)
            throws IOException, InterruptedException {
        // Another JDK or command gives another jar.
        String inputs = List.of(CACHE_VERSION, prefix, recipe, String.valueOf(System.getenv("JAVA_HOME")))
                .toString();
        Path cache = cacheFolder();
        Path entry = cache.resolve(commit + "-"
                + UUID.nameUUIDFromBytes(inputs.getBytes(UTF_8)).toString().substring(0, 8));
        Path root = entry.resolve("checkout");
        String what = role + " (" + Git.abbreviate(commit) + ")";
        try (var lock = FileChannel.open(
                Files.createDirectories(entry).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (Files.exists(entry.resolve(BUILT))) {
                tell.accept("Using the cached build of " + what + ".");
            } else {
                tell.accept("Building " + what + ": " + recipe.command());
                delete(root);
                Git.checkOut(commit, Files.createDirectories(root));
                String remedy = role.equals("the base")
                        ? "Choose a later --base, set --build, or pass a jar that you built."
                        : "If it should build, check --build.";
                if (!Files.isDirectory(root.resolve(prefix))) {
                    throw new InputException("The folder " + prefix + " does not exist in " + what + ". " + remedy);
                }
                recipe.run(root.resolve(prefix), entry.resolve("build.log"), "T" + what.substring(1), remedy);
            }
            Path jar = recipe.findJar(root.resolve(prefix), what);
            Files.writeString(entry.resolve(BUILT), commit + "\n");
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
            prune(cache);
            return new CommitBuild(commit, root, jar);
        } catch (FileSystemException e) {
            throw InputException.of(
                    "Cannot use the cache " + cache, e, "Set XDG_CACHE_HOME to a folder that you may write.");
        }
    }

    /**
     * The commit's own copy of a path in the working tree, or both sides would run the new code. Without one, it is the
     * working tree's, behind the jars that only the commit has in that folder: an upgrade renames a dependency's jar.
     */
    public List<Path> counterpartsOf(Path path, Consumer<String> tell) {
        Path top = Git.topLevel();
        Path own = path.startsWith(top) ? root.resolve(top.relativize(path)) : path;
        if (Files.exists(own) || own.equals(path)) {
            return List.of(own);
        }
        List<Path> replaced = PathPatterns.matching(requireNonNull(own.getParent()), "*.jar").stream()
                .filter(other -> !other.equals(jar) && !Files.exists(top.resolve(root.relativize(other))))
                .toList();
        tell.accept(Git.abbreviate(commit) + " has no " + top.relativize(path) + ", so it uses "
                + replaced.stream()
                        .map(other -> "its " + other.getFileName() + ", then ")
                        .collect(joining())
                + "the working tree's.");
        return Stream.concat(replaced.stream(), Stream.of(path)).toList();
    }

    private static Path cacheFolder() {
        String chosen = System.getenv("XDG_CACHE_HOME");
        Path home = Path.of(Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
        return (chosen == null || chosen.isEmpty() ? home.resolve(".cache") : Path.of(chosen))
                .resolve("contend/builds")
                .toAbsolutePath();
    }

    private static void prune(Path cache) throws IOException {
        long oldEnough = System.currentTimeMillis() - LEAST_AGE_TO_DELETE.toMillis();
        var stale = PathPatterns.matching(cache, "*-*").stream()
                .sorted(Comparator.comparingLong((Path entry) -> entry.toFile().lastModified())
                        .reversed())
                .skip(BUILDS_KEPT)
                .filter(entry -> entry.toFile().lastModified() < oldEnough)
                .toList();
        for (Path entry : stale) {
            Files.deleteIfExists(entry.resolve(BUILT));
            delete(entry);
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
