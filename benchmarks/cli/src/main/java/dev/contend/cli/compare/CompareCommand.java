package dev.contend.cli.compare;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.StepSummary;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.GateOptions;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.analysis.compare.ResultComparator;
import dev.contend.harness.format.read.Sources;
import dev.contend.harness.model.Source;
import dev.contend.harness.report.text.ComparisonFormat;
import dev.contend.harness.report.text.ComparisonMarkdown;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description =
                "Judge new results against a base. Each is a run folder, or a file in any format that convert reads.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the required arguments.
public final class CompareCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "BASE", description = "The results to compare with.")
    private Path base;

    @Parameters(index = "1", paramLabel = "NEW", description = "The results to judge.")
    private Path candidate;

    @Mixin
    private GateOptions gate = new GateOptions();

    public CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ProjectSettings settings = gate.settings();
        return ExitCode.of(announce(
                ResultComparator.compare(read(base, settings), read(candidate, settings), settings.policy()),
                settings.format(),
                terminal));
    }

    /** Prints the comparison, adds it to a GitHub job's summary if this is one, and returns its outcome. */
    public static GateOutcome announce(Comparison comparison, ComparisonFormat format, Terminal terminal)
            throws IOException {
        format.write(comparison, terminal.out());
        if (!format.showsNotes()) {
            comparison.notes().forEach(terminal::tell);
        }
        StepSummary.append(room -> ComparisonMarkdown.renderWithin(comparison, room), terminal);
        return comparison.outcome();
    }

    private Source read(Path input, ProjectSettings settings) {
        Source source = Sources.read(input);
        // They are among the comparison's notes, which otherwise go to standard error anyway.
        if (settings.format().showsNotes()) {
            source.warnings().forEach(terminal::tell);
        }
        return source;
    }
}
