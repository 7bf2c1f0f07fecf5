package dev.contend.cli.bisect;

import dev.contend.cli.check.CheckArguments;
import dev.contend.cli.check.CheckPlan;
import dev.contend.cli.check.CheckRun;
import dev.contend.cli.check.Versions;
import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.compare.CompareCommand;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.measure.bisect.Bisection;
import dev.contend.harness.measure.bisect.Bisection.Range;
import dev.contend.harness.measure.bisect.Witness;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.harness.measure.git.CommitChain;
import dev.contend.harness.measure.git.Git;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code contend bisect}: checks the two ends, searches between them, and tells what it found. */
record BisectFlow(CheckArguments.Resolved given, RepeatCommand command, Terminal terminal) {
    /** The two ends get one in so many parts of a budget. */
    private static final int SHARE_OF_THE_ENDS = 3;

    /** A culprit that accounts for less than this of the slowdown has company. */
    private static final double MOST_OF_IT = 0.6;

    /** {@code commits} go from the good one to the bad one. */
    int run(List<String> commits, @Nullable Path out) throws IOException, InterruptedException {
        RunOptions options = ValidatedPlan.seeded(given.run());
        command.add("--seed", String.valueOf(options.value(RunOption.SEED)));
        var versions = new Versions(
                Versions.at(commits.getFirst(), "the good commit", given.check(), options, terminal::tell),
                Versions.at(commits.getLast(), "the bad commit", given.check(), options, terminal::tell),
                commits.getFirst(),
                commits.getLast(),
                false);
        Duration budget = options.get(RunOption.BUDGET);
        TimeLimit deadline = budget == null ? TimeLimit.never() : TimeLimit.in(budget);
        Policy policy = given.settings().policy();
        CheckPlan plan = CheckPlan.of(versions, policy, BuiltInSuites.get(), Machine.current());
        CheckRun.Judged ends = new CheckRun(plan, policy, Machine.current(), terminal)
                .run(
                        new CheckRun.Request(
                                out,
                                false,
                                given.check().measuresAll(),
                                Gate.Goal.ANY_REGRESSION,
                                budget == null ? CheckRun.DEFAULT_BUDGET : budget.dividedBy(SHARE_OF_THE_ENDS),
                                budget != null,
                                Duration.ZERO,
                                command),
                        judged -> judged);
        Optional<Witness> witness = Witness.among(ends.comparison(), ends.base(), ends.candidate());
        if (witness.isEmpty()) {
            CompareCommand.announce(ends.comparison(), given.settings().format(), terminal);
            throw new InputException("No benchmark has regressed from --good to --bad, so there is no commit to find. "
                    + "Check the two, or try a lower --threshold or a larger --budget.");
        }
        terminal.tell("Following " + witness.get().key().describe() + ".");
        return search(
                commits,
                new CommitOracle(this, options, plan, witness.get(), ends.out(), deadline),
                ends,
                witness.get());
    }

    private int search(List<String> commits, CommitOracle oracle, CheckRun.Judged ends, Witness witness)
            throws IOException, InterruptedException {
        boolean forwards =
                !CommitChain.between(commits.getFirst(), commits.getLast()).isEmpty();
        UnaryOperator<List<String>> turn = chain -> forwards ? chain : chain.reversed();
        Range range = Bisection.search(commits, oracle).orElse(new Range(commits.getFirst(), commits.getLast()));
        List<String> found = stretch(turn.apply(commits), range);
        while (found.size() == 2) {
            String merge = found.getLast();
            List<String> branch = CommitChain.mergedBy(merge, found.getFirst());
            if (branch.isEmpty()) {
                break;
            }
            terminal.tell(Git.abbreviate(merge) + " is a merge. Searching the branch that it brought.");
            Optional<Range> within = Bisection.search(turn.apply(branch), oracle)
                    .filter(each -> stretch(branch, each).size() == 2
                            && !stretch(branch, each).contains(merge));
            if (within.isEmpty()) {
                break;
            }
            range = within.get();
            found = stretch(branch, range);
        }

        Comparison comparison = oracle.confirmation(range).orElse(ends.comparison());
        boolean partly = comparison.with(Verdict.REGRESSED).stream()
                .filter(each ->
                        each.key().equals(witness.key()) && each.metric().equals(witness.metric()))
                .anyMatch(each -> Witness.worsening(each.base(), each.candidate(), each.better())
                        < MOST_OF_IT * witness.slowdown());
        CompareCommand.announce(
                partly
                        ? comparison.plusNote(
                                "The two ends differ by more than this. Search before and after it for the rest.")
                        : comparison,
                given.settings().format(),
                terminal);
        if (found.size() == 2) {
            terminal.tell("The commit that made it " + (forwards ? "slower" : "faster") + " is '"
                    + CommitChain.subjectOf(found.getLast()) + "':");
            terminal.print(found.getLast() + "\n");
            return ExitCode.OK;
        }
        terminal.tell("It is among these " + (found.size() - 1)
                + " commits. Builds that fail, noise, the budget or several small changes hide which:");
        terminal.print(found.getFirst() + ".." + found.getLast() + "\n");
        return ExitCode.BAD_INPUT;
    }

    /** The part of a chain from one end of the range to the other, the oldest first as in the chain. */
    private static List<String> stretch(List<String> chain, Range range) {
        int good = chain.indexOf(range.good());
        int bad = chain.indexOf(range.bad());
        return chain.subList(Math.min(good, bad), Math.max(good, bad) + 1);
    }
}
