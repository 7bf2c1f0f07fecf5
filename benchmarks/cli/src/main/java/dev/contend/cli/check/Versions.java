package dev.contend.cli.check;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.measure.git.BuildRecipe;
import dev.contend.harness.measure.git.CommitBuild;
import dev.contend.harness.measure.git.Git;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two versions of a check, built: the same options, each with its own jar.
 *
 * @param baseCommit null if the base was given as a jar
 * @param candidateCommit null unless the candidate was built from one
 * @param candidateIsHere whether the candidate is the caller's working tree
 */
public record Versions(
        RunOptions base,
        RunOptions candidate,
        @Nullable String baseCommit,
        @Nullable String candidateCommit,
        boolean candidateIsHere) {

    private static final String ACCEPT = "Contend-Accept";

    /** What the commits since the base accept, by their trailers. */
    List<Pattern> accepted(Consumer<String> tell) {
        try {
            return baseCommit == null || !candidateIsHere
                    ? List.of()
                    : Git.trailersSince(baseCommit, ACCEPT, tell).stream()
                            .map(Policy::pattern)
                            .toList();
        } catch (InputException e) {
            throw new InputException("In a commit's trailer " + ACCEPT + ": " + e.getMessage() + ".", e);
        }
    }

    static Versions build(CheckOptions check, RunOptions options, boolean calibrate, Consumer<String> tell)
            throws IOException, InterruptedException {
        String base = check.base();
        if (base == null && !calibrate) {
            throw new InputException(
                    "Say what to compare with: --base takes a git ref, such as origin/main, or a jar.");
        }
        Path baseJar = base != null && isJar(Path.of(base)) ? Path.of(base).toAbsolutePath() : null;
        Path newJar = check.newJar() == null ? null : check.newJar().toAbsolutePath();
        Path jar = jarToBuild(options);
        if (calibrate && newJar == null && jar == null) {
            newJar = baseJar;
        }
        boolean buildsBase = base != null && baseJar == null && !calibrate;
        String commit = buildsBase ? Git.resolve("--base", requireNonNull(base)) : null;

        Path candidateJar = newJar != null
                ? newJar
                : BuildRecipe.of(check.build(), jar, buildsBase).buildHere(tell);
        RunOptions candidate = options.with(RunOption.JAR, candidateJar);
        if (commit == null) {
            return new Versions(
                    calibrate ? candidate : options.with(RunOption.JAR, requireNonNull(baseJar)),
                    candidate,
                    null,
                    null,
                    newJar == null);
        }
        return new Versions(at(commit, "the base", check, options, tell), candidate, commit, null, newJar == null);
    }

    /** The options with the jar and class path of a commit, which is built unless the cache has it. */
    public static RunOptions at(
            String commit, String role, CheckOptions check, RunOptions options, Consumer<String> tell)
            throws IOException, InterruptedException {
        CommitBuild built =
                CommitBuild.of(commit, role, BuildRecipe.of(check.build(), jarToBuild(options), true), tell);
        var classpath = options.all(RunOption.CLASSPATH).stream()
                .flatMap(entry -> built.counterpartsOf(entry, tell).stream())
                .distinct()
                .toList();
        return options.with(RunOption.JAR, built.jar()).withAll(RunOption.CLASSPATH, classpath);
    }

    private static @Nullable Path jarToBuild(RunOptions options) {
        return options.has(RunOption.JAR)
                ? Path.of("").toAbsolutePath().relativize(options.value(RunOption.JAR))
                : null;
    }

    /** A branch may share its name with a folder, so a folder counts only if it holds benchmarks. */
    private static boolean isJar(Path path) {
        return Files.isRegularFile(path) || Files.exists(path.resolve("META-INF/BenchmarkList"));
    }
}
