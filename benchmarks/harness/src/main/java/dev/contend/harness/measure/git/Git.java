package dev.contend.harness.measure.git;

import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The git repository of the caller's folder. Nothing here changes it. */
public final class Git {
    private Git() {}

    public static Optional<String> head() {
        return commit("HEAD");
    }

    public static boolean hasUncommittedChanges() {
        return !ask("--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
                .orElse("")
                .isEmpty();
    }

    /** The values of a trailer in the commits that {@code HEAD} has and the base has not. */
    public static List<String> trailersSince(String base, String key, Consumer<String> tell) {
        List<String> values = ask("log", "--format=%(trailers:key=" + key + ",valueonly,unfold)", base + "..HEAD", "--")
                .orElse("")
                .lines()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
        // Where a line of history is cut off before it meets the base's, its commits may have been merged long ago.
        if (!values.isEmpty()
                && isShallow()
                && !ask("rev-list", "--max-parents=0", base + "..HEAD", "--").equals(Optional.of(""))) {
            tell.accept(
                    "The trailers " + key + " are ignored: this shallow clone cannot tell whether the base has them."
                            + " Run 'git fetch --unshallow'.");
            return List.of();
        }
        return values;
    }

    private static boolean isShallow() {
        return ask("rev-parse", "--is-shallow-repository").orElse("").equals("true");
    }

    /** As people write a commit. */
    public static String abbreviate(String commit) {
        return commit.substring(0, 10);
    }

    /** The commit that an option names. It fails at once if there is none, so call it before anything slow. */
    public static String resolve(String option, String ref) {
        Optional<String> commit = commit(ref);
        if (commit.isPresent()) {
            return commit.get();
        }
        if (!ref.endsWith(".jar")
                && Commands.errors("git", "rev-parse", "--git-dir").contains("safe.directory")) {
            throw new InputException(option + " " + ref
                    + ": git refuses this repository, which another user owns (\"dubious ownership\").\n"
                    + "If you trust it, run 'git config --global --add safe.directory FOLDER' with its top folder.");
        }
        if (ref.endsWith(".jar") || ask("rev-parse", "--git-dir").isEmpty()) {
            throw new InputException(option + " " + ref
                    + (ref.endsWith(".jar")
                            ? ": no such file."
                            : ": no such file, and this folder is not in a git repository."));
        }
        if (commit("origin/" + ref).isPresent()) {
            throw new InputException(
                    option + " " + ref + ": there is no such local branch. Did you mean 'origin/" + ref + "'?");
        }
        if (isShallow()) {
            String branch = ref.replaceFirst("^origin/", "");
            String fetch = ref.matches(".*[~^].*")
                    ? "'git fetch --unshallow'"
                    : "'git fetch --depth=1 origin " + Arguments.quote(branch) + "' and pass " + option + " FETCH_HEAD";
            throw new InputException(option + " " + ref + ": this shallow clone does not have it.\nRun " + fetch
                    + ", or clone with history (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab).");
        }
        var refs = ask("for-each-ref", "--format=%(refname:short)")
                .orElse("")
                .lines()
                .toList();
        throw Spelling.unknown(
                option + " " + ref + ": neither a file nor a commit here; a remote's may need 'git fetch'", ref, refs);
    }

    static Path topLevel() {
        return Path.of(ask("rev-parse", "--show-toplevel").orElseThrow());
    }

    /** Of the caller's folder within the repository. */
    static String prefix() {
        return ask("rev-parse", "--show-prefix").orElseThrow();
    }

    /**
     * Makes {@code folder} a checkout of the commit that borrows the caller's objects. Builds that ask git for a version
     * work there, and unlike a worktree it leaves no trace in the caller's repository.
     */
    static void checkOut(String commit, Path folder) throws IOException {
        fetchFilesOf(commit);
        String format = ask("rev-parse", "--show-object-format").orElse("sha1");
        run(folder, "init", "--quiet", "--object-format=" + format);
        Files.writeString(
                Files.createDirectories(folder.resolve(".git/objects/info")).resolve("alternates"),
                gitPath("objects") + "\n");
        if (Files.exists(gitPath("shallow"))) {
            Files.copy(gitPath("shallow"), folder.resolve(".git/shallow"));
        }
        for (String tag : ask(
                        "for-each-ref",
                        "--count=100",
                        "--sort=-creatordate",
                        "--merged",
                        commit,
                        "--format=%(refname) %(objectname)",
                        "refs/tags")
                .orElse("")
                .lines()
                .toList()) {
            run(folder, "update-ref", tag.substring(0, tag.indexOf(' ')), tag.substring(tag.indexOf(' ') + 1));
        }
        run(folder, "checkout", "--quiet", "--detach", commit);
        if (Files.exists(folder.resolve(".gitmodules"))) {
            // Submodules may give their addresses relative to it.
            run(
                    folder,
                    "remote",
                    "add",
                    "origin",
                    ask("remote", "get-url", "origin").orElse(topLevel().toString()));
            run(folder, "submodule", "--quiet", "update", "--init", "--recursive");
        }
    }

    /** A partial clone lacks files until they are read, and a checkout that borrows its objects would just leave them out. */
    private static void fetchFilesOf(String commit) {
        if (lacksFilesOf(commit)) {
            // Unlike most commands, a diff asks for all that it needs at once.
            var _ = ask("hash-object", "-t", "tree", "--stdin")
                    .flatMap(nothing -> ask(
                            "-C",
                            topLevel().toString(),
                            "diff",
                            "--shortstat",
                            "--no-renames",
                            "--no-ext-diff",
                            "--no-textconv",
                            nothing,
                            commit,
                            "--"));
            if (lacksFilesOf(commit)) {
                throw new InputException(
                        "Cannot check out the base: this partial clone lacks some of its files, and git could not fetch them.\n"
                                + "Let git reach the remote, or clone without --filter.");
            }
        }
    }

    private static boolean lacksFilesOf(String commit) {
        return ask("rev-list", "--objects", "--no-walk", "--missing=print", commit, "--")
                .map(objects -> objects.lines().anyMatch(line -> line.startsWith("?")))
                .orElse(true);
    }

    private static Path gitPath(String name) {
        return Path.of(ask("rev-parse", "--git-path", name).orElseThrow())
                .toAbsolutePath()
                .normalize();
    }

    private static Optional<String> commit(String ref) {
        return ask("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
    }

    static Optional<String> ask(String... arguments) {
        return Commands.output(
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray(String[]::new));
    }

    private static void run(Path folder, String... arguments) throws IOException {
        var command = Commands.of(
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
        Commands.Reply reply = Commands.ask(withoutCallersRepository(command).directory(folder.toFile()));
        if (!reply.succeeded()) {
            throw new InputException("Cannot check out the base: "
                    + reply.output().lines().findFirst().orElse("git failed")
                    + "\nBuild it yourself, and pass its jar to --base.");
        }
    }

    /** In a git hook these variables point at the caller's repository, wherever a command runs. */
    static ProcessBuilder withoutCallersRepository(ProcessBuilder command) {
        command.environment()
                .keySet()
                .removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"));
        return command;
    }
}
