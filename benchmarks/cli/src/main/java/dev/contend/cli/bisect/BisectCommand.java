package dev.contend.cli.bisect;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.check.CheckArguments;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.harness.measure.git.CommitChain;
import dev.contend.harness.measure.git.Git;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bisect",
        description = "Find the commit that made a benchmark slower. The last line has its hash, or else a range.",
        sortOptions = false,
        abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the required options.
public final class BisectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--good", required = true, paramLabel = "REF", description = "A commit that is fast.")
    private String good;

    @Option(
            names = "--bad",
            required = true,
            paramLabel = "REF",
            description = "A commit that is slow. If it is the older, the commit that made it faster is sought.")
    private String bad;

    @Mixin
    private CheckArguments arguments = new CheckArguments();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "A new or empty folder for the results. Default: results/runs/TIME.")
    private @Nullable Path out;

    @Option(names = "--dry-run", description = "Count the commits and the steps, and build nothing.")
    private boolean dryRun;

    @Spec
    private @Nullable CommandSpec spec;

    private BisectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new BisectCommand(terminal);
        var line = new CommandLine(command);
        command.arguments.addTo(
                line,
                RunOption.ofGates().stream()
                        .filter(option -> !option.equals(RunOption.SHARD))
                        .toList());
        return line;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CheckArguments.Resolved given = arguments.resolve(null, null);
        given.check().requireUsable(given.run(), given.settings().policy(), terminal::tell);
        List<String> commits = commits(Git.resolve("--good", good), Git.resolve("--bad", bad));
        int suspects = commits.size() - 1;
        int steps = Integer.SIZE - Integer.numberOfLeadingZeros(suspects - 1);
        String outline = suspects == 1
                ? "1 commit to confirm."
                : suspects + " commits to choose from, in about " + steps + (steps == 1 ? " step." : " steps.");
        if (dryRun) {
            terminal.print(outline + "\n");
            return ExitCode.OK;
        }
        terminal.tell(outline);
        return new BisectFlow(given, arguments.asGiven(requireNonNull(spec)), terminal).run(commits, out);
    }

    /** From the good one to the bad one, whichever is the older. */
    private List<String> commits(String goodCommit, String badCommit) {
        if (goodCommit.equals(badCommit)) {
            throw new InputException("--good " + good + " and --bad " + bad + " are the same commit.");
        }
        List<String> forwards = CommitChain.between(goodCommit, badCommit);
        List<String> commits =
                forwards.isEmpty() ? CommitChain.between(badCommit, goodCommit).reversed() : forwards;
        if (commits.isEmpty()) {
            throw new InputException(
                    "Neither of --good " + good + " and --bad " + bad
                            + " descends from the other. Take their 'git merge-base' as --good; a shallow clone needs 'git fetch --unshallow'.");
        }
        return commits;
    }
}
