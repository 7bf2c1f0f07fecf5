package dev.contend.cli.check;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.FolderOptions;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.run.RunOption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "The CI gate: measure two versions in lockstep, and judge them.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--base",
            paramLabel = "REF_OR_JAR",
            description = "The version to compare with: a git ref, built apart and cached, or a jar.")
    private @Nullable String base;

    @Option(
            names = "--new",
            paramLabel = "JAR",
            description = "The version to judge. Default: the working tree's --jar.")
    private @Nullable Path newJar;

    @Option(
            names = "--calibrate",
            description = "Compare one build with itself, to learn what this machine can detect.")
    private boolean calibrate;

    @Mixin
    private CheckArguments arguments = new CheckArguments();

    private final FolderOptions folder = new FolderOptions();

    @Spec
    private @Nullable CommandSpec spec;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new CheckCommand(terminal);
        var line = new CommandLine(command);
        command.arguments.addTo(line, RunOption.ofGates());
        return line.addMixin("folder", command.folder);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CheckArguments.Resolved given = arguments.resolve(base, newJar);
        return ExitCode.of(new CheckFlow(BuiltInSuites.get(), Machine.current(), given.settings(), terminal)
                .run(given.check(), given.run(), folder, calibrate, arguments.asGiven(requireNonNull(spec))));
    }
}
