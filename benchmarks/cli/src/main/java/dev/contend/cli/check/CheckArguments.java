package dev.contend.cli.check;

import dev.contend.cli.option.GateOptions;
import dev.contend.cli.option.ProjectSettings;
import dev.contend.cli.option.RunOptionParser;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that {@code check} and {@code bisect} share, and that {@code contend.toml} may give for both. */
public final class CheckArguments {
    @Option(
            names = "--build",
            paramLabel = "CMD",
            description = "The shell command that builds --jar. Default: Maven's or Gradle's usual one.")
    private @Nullable String build;

    @Option(names = "--all", negatable = true, description = "Measure what the change cannot affect, too.")
    private @Nullable Boolean all;

    @Option(
            names = "--explain",
            negatable = true,
            description = "Profile each regression, to say where its time goes. On by default.")
    private @Nullable Boolean explain;

    @Mixin
    private GateOptions gate = new GateOptions();

    private final RunOptionParser options = new RunOptionParser();

    /** All that was given, on the command line or else in the project's settings. */
    public record Resolved(ProjectSettings settings, CheckOptions check, RunOptions run) {}

    /** Adds the options of {@code run} that the command takes. */
    public void addTo(CommandLine line, List<RunOption<?>> runOptions) {
        options.addTo(line.getCommandSpec(), runOptions);
    }

    public Resolved resolve(@Nullable String base, @Nullable Path newJar) {
        ProjectSettings settings = gate.settings();
        RunOptions given = options.values();
        var project = new CheckArguments();
        var line = new CommandLine(project).setExpandAtFiles(false);
        line.getCommandSpec()
                .addOption(OptionSpec.builder("--base").type(String.class).build());
        project.addTo(line, RunOption.ofGates());
        try {
            String projectBase = line.parseArgs(settings.checkArguments().toArray(String[]::new))
                    .matchedOptionValue("--base", null);
            return new Resolved(
                    settings,
                    checkOptions(base, newJar).orElse(project.checkOptions(projectBase, null)),
                    given.orElse(project.options.values()));
        } catch (ParameterException e) {
            throw new InputException("In the project's settings (contend.toml or --config): " + e.getMessage(), e);
        }
    }

    private CheckOptions checkOptions(@Nullable String base, @Nullable Path newJar) {
        return new CheckOptions(base, newJar, build, all, explain);
    }

    /** What the project's settings add is left to them: as an option, a threshold would override their exceptions. */
    public RepeatCommand asGiven(CommandSpec spec) {
        var command = new RepeatCommand(spec.name());
        options.values().all(RunOption.PATTERNS).forEach(command::addPattern);
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
            String name = option.longestName();
            switch (name) {
                case "--out", "--resume", "--seed", "--verbose" -> {}
                case "--hosts" -> command.addHosts(option.stringValues().size());
                case "--calibrate", "--strict", "--all", "--explain" ->
                    command.addFlag(option.<Boolean>getValue() ? name : "--no-" + name.substring(2));
                default -> option.originalStringValues().forEach(value -> command.add(name, value));
            }
        }
        return command;
    }
}
