package dev.contend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.contend.cli.bisect.BisectCommand;
import dev.contend.cli.check.CheckCommand;
import dev.contend.cli.comment.CommentCommand;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.compare.CompareCommand;
import dev.contend.cli.convert.ConvertCommand;
import dev.contend.cli.history.HistoryCommand;
import dev.contend.cli.list.ListCommand;
import dev.contend.cli.node.NodeCommand;
import dev.contend.cli.report.ReportCommand;
import dev.contend.cli.run.RunCommand;
import dev.contend.cli.simulate.MessagesCommand;
import dev.contend.cli.simulate.SimulateCommand;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: it maps every outcome to an exit code, and every error to a line or two. */
@Command(
        name = "contend",
        description = "Measures concurrency primitives, and anyone's JMH benchmarks, in lockstep.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Contend.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:All is well",
            "1:A regression, a failed benchmark or a violated property",
            "2:Wrong usage, unreadable input, or no verdict could be given"
        })
public final class Contend {
    private static final String FILE_REMEDY =
            "If the disk is full, free some space; what was measured is kept for --resume.";

    private final Terminal terminal;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the stack trace of an error.")
    private boolean verbose;

    Contend(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        var terminal =
                new Terminal(writer(FileDescriptor.out), writer(FileDescriptor.err), Machine.errorsGoToTerminal());
        System.exit(new Contend(terminal).execute(args));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
    }

    int execute(String[] args) {
        return commandLine().execute(args);
    }

    CommandLine commandLine() {
        return new CommandLine(this)
                .addSubcommand(RunCommand.create(terminal))
                .addSubcommand(ListCommand.create(terminal))
                .addSubcommand(new ConvertCommand(terminal))
                .addSubcommand(new ReportCommand(terminal))
                .addSubcommand(new CompareCommand(terminal))
                .addSubcommand(CheckCommand.create(terminal))
                .addSubcommand(BisectCommand.create(terminal))
                .addSubcommand(new CommentCommand(terminal, System.getenv()))
                .addSubcommand(new HistoryCommand(terminal))
                .addSubcommand(SimulateCommand.create(terminal))
                .addSubcommand(new MessagesCommand(terminal))
                .addSubcommand(new NodeCommand(terminal))
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((e, _, _) -> report(e))
                .setParameterExceptionHandler((e, _) -> reportUsage(e));
    }

    private int reportUsage(ParameterException e) {
        List<String> suggestions =
                e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        if (e instanceof UnmatchedArgumentException unmatched
                && e.getCommandLine().getParent() == null
                && !unmatched.isUnknownOption()) {
            String given = unmatched.getUnmatched().getFirst();
            return report(Spelling.unknown(
                    "there is no command '" + given + "'",
                    given,
                    e.getCommandLine().getSubcommands().keySet()));
        }
        terminal.tell("contend: " + e.getMessage()
                + (suggestions.isEmpty() ? "" : ". Did you mean '" + suggestions.getFirst() + "'?") + "\nSee '"
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.BAD_INPUT;
    }

    private int report(Exception e) {
        if (e instanceof CancellationException) {
            return ExitCode.INTERRUPTED;
        }
        terminal.tell("contend: " + describe(e));
        if (verbose) {
            e.printStackTrace(terminal.err());
            terminal.err().flush();
        }
        return ExitCode.BAD_INPUT;
    }

    private String describe(Exception e) {
        return switch (e) {
            case InputException _ -> String.valueOf(e.getMessage());
            case UncheckedIOException unchecked -> describe(requireNonNull(unchecked.getCause()));
            case FileSystemException file ->
                describe(InputException.of("Cannot use " + file.getFile(), file, FILE_REMEDY));
            case IOException other -> describe(InputException.of("Input or output failed", other, FILE_REMEDY));
            default -> e + (verbose ? "" : "\nAdd --verbose for the stack trace.");
        };
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"contend " + Contend.class.getPackage().getImplementationVersion()};
        }
    }
}
