package dev.contend.cli.simulate;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import java.io.File;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "simulate",
        description = "Run a distributed algorithm in virtual time, count its messages and check its promises."
                + " Times are in T, the usual one-way delay.",
        abbreviateSynopsis = true,
        sortOptions = false)
public final class SimulateCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Map<SimulateOption, OptionSpec> options = new EnumMap<>(SimulateOption.class);

    @Parameters(
            paramLabel = "ALGORITHM",
            arity = "0..1",
            completionCandidates = AlgorithmNames.class,
            description = "One of those listed below, unless --impl is given.")
    private String algorithm = "";

    private SimulateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new SimulateCommand(terminal);
        var line = new CommandLine(command);
        CommandSpec spec = line.getCommandSpec();
        for (SimulateOption setting : SimulateOption.values()) {
            OptionSpec option = option(setting);
            command.options.put(setting, option);
            spec.addOption(option);
        }
        spec.usageMessage()
                .footerHeading("%nAlgorithms:%n")
                .footer(Stream.of(AlgorithmFamily.values())
                        .map(family -> "For " + family.topic() + ": " + String.join(", ", family.names()))
                        .toArray(String[]::new));
        return line;
    }

    private static OptionSpec option(SimulateOption setting) {
        OptionSpec.Builder option =
                OptionSpec.builder(setting.flag()).description(setting.help().replace("%", "%%"));
        if (!setting.takesValue()) {
            return option.type(boolean.class).build();
        }
        // The shell completes file names only for options of a file's type.
        Class<?> type = List.of("FILE", "PATH").contains(setting.label()) ? File.class : String.class;
        return option.paramLabel(setting.label())
                .type(setting.repeats() ? type.arrayType() : type)
                .build();
    }

    @Override
    public Integer call() {
        Map<SimulateOption, List<String>> given = new EnumMap<>(SimulateOption.class);
        options.forEach((setting, option) -> {
            Object value = option.getValue();
            if (value != null && !value.equals(false)) {
                given.put(setting, option.originalStringValues());
            }
        });
        return ExitCode.of(SimulateFlow.run(algorithm, given, terminal));
    }

    static final class AlgorithmNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(AlgorithmFamily.values())
                    .flatMap(family -> family.names().stream())
                    .iterator();
        }
    }
}
