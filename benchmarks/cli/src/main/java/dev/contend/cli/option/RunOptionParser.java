package dev.contend.cli.option;

import dev.contend.harness.measure.fork.JavaCommand;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.VmSetup;
import dev.contend.suites.Suites;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** Gives a command {@link RunOption}s, and reads their values once it has been parsed. */
public final class RunOptionParser {
    private final Map<RunOption<?>, ArgSpec> arguments = new LinkedHashMap<>();

    public void addTo(CommandSpec command, List<RunOption<?>> options) {
        for (RunOption<?> option : options) {
            // The shell completes file names only for options of a file's type.
            Class<?> type = option.namesFiles() ? File.class : String.class;
            String help = option.help().replace("%", "%%");
            ArgSpec argument = option.equals(RunOption.PATTERNS)
                    ? PositionalParamSpec.builder()
                            .paramLabel(option.label())
                            .description(help)
                            .index("0..*")
                            .arity("0..*")
                            .type(String[].class)
                            .completionCandidates(
                                    () -> Suites.all().stream().map(Suite::name).iterator())
                            .build()
                    : OptionSpec.builder(Stream.of(option.shortestFlag(), option.flag())
                                    .distinct()
                                    .toArray(String[]::new))
                            .paramLabel(option.label())
                            .description(help)
                            .type(option.arity() == RunOption.Arity.ONE ? type : type.arrayType())
                            .splitRegex(option.arity() == RunOption.Arity.LIST ? "," : "")
                            .build();
            command.add(argument);
            arguments.put(option, argument);
        }
    }

    public RunOptions values() {
        RunOptions options = RunOptions.NONE;
        for (var each : arguments.entrySet()) {
            RunOption<?> option = each.getKey();
            try {
                options = options.withArguments(option, each.getValue().stringValues());
            } catch (InputException e) {
                if (option.namesFiles() || option.arity() == RunOption.Arity.REPEATED) {
                    throw e;
                }
                throw new ParameterException(
                        each.getValue().command().commandLine(),
                        "Invalid value for option '" + option.flag() + "'"
                                + (option.arity() == RunOption.Arity.LIST ? " (" + option.label() + ")" : "") + ": "
                                + e.getMessage(),
                        e);
            }
        }
        options = options.withParams(options.params())
                .withAll(
                        RunOption.PROFILERS,
                        options.all(RunOption.PROFILERS).stream().distinct().toList())
                .withAll(
                        RunOption.VMS,
                        options.all(RunOption.VMS).stream()
                                .map(vm -> vm.jdk() == null
                                        ? vm
                                        : new VmSetup(vm.name(), JavaCommand.locate(vm.jdk()), vm.flags()))
                                .toList());
        return options.has(RunOption.JVM)
                ? options.with(RunOption.JVM, JavaCommand.locate(options.value(RunOption.JVM)))
                : options;
    }
}
