package dev.contend.cli.check;

import static java.util.Objects.requireNonNull;

import dev.contend.cli.check.CheckFlow.CheckOptions;
import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.FolderOptions;
import dev.contend.cli.option.GateOptions;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.cli.option.RunOptionParser;
import dev.contend.harness.analysis.compare.GateOutcome;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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
            names = "--build",
            paramLabel = "CMD",
            description = "The shell command that builds --jar. Default: Maven's or Gradle's usual one.")
    private @Nullable String build;

    @Option(
            names = "--calibrate",
            description = "Compare one build with itself, to learn what this machine can detect.")
    private boolean calibrate;

    @Mixin
    private GateOptions gate = new GateOptions();

    private final RunOptionParser options = new RunOptionParser();
    private final FolderOptions folder = new FolderOptions();

    @Spec
    private @Nullable CommandSpec spec;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new CheckCommand(terminal);
        var line = new CommandLine(command);
        command.options.addTo(line.getCommandSpec(), RunOption.all());
        return line.addMixin("folder", command.folder);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ProjectSettings settings = gate.settings();
        RunOptions given = options.values();
        ProjectOptions project = parse(settings.checkArguments());
        GateOutcome outcome = new CheckFlow(BuiltInSuites.get(), Machine.current(), settings, terminal)
                .run(
                        checkOptions().orElse(project.check),
                        given.orElse(project.run),
                        new CheckFlow.Request(folder.out, calibrate, folder.resume, folder.dryRun, asGiven(given)));
        return ExitCode.of(outcome);
    }

    /** What the project's settings add is left to them: as an option, a threshold would override their exceptions. */
    private RepeatCommand asGiven(RunOptions given) {
        var command = new RepeatCommand("check");
        given.all(RunOption.PATTERNS).forEach(command::addPattern);
        for (OptionSpec option :
                requireNonNull(spec).commandLine().getParseResult().matchedOptionsSet()) {
            String name = option.longestName();
            switch (name) {
                case "--out", "--resume", "--seed", "--verbose" -> {}
                case "--hosts" -> command.addHosts(option.stringValues().size());
                case "--calibrate", "--strict" ->
                    command.addFlag(option.<Boolean>getValue() ? name : "--no-" + name.substring(2));
                default -> option.originalStringValues().forEach(value -> command.add(name, value));
            }
        }
        return command;
    }

    private CheckOptions checkOptions() {
        return new CheckOptions(base, newJar, build);
    }

    private record ProjectOptions(CheckOptions check, RunOptions run) {}

    private ProjectOptions parse(List<String> arguments) {
        CommandLine line = create(terminal).setExpandAtFiles(false);
        CheckCommand command = line.getCommand();
        try {
            line.parseArgs(arguments.toArray(String[]::new));
            return new ProjectOptions(command.checkOptions(), command.options.values());
        } catch (ParameterException e) {
            throw new InputException("In the project's settings (contend.toml or --config): " + e.getMessage(), e);
        }
    }
}
