package dev.contend.cli.list;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.PlanText;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.RunOptionParser;
import dev.contend.harness.measure.fork.BenchmarkDiscovery;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.suites.Suites;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "Show the suites with their contenders and parameters, or a jar's benchmarks.",
        sortOptions = false)
public final class ListCommand implements Callable<Integer> {
    private final Terminal terminal;

    private final RunOptionParser options = new RunOptionParser();

    ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new ListCommand(terminal);
        var line = new CommandLine(command);
        command.options.addTo(
                line.getCommandSpec(), List.of(RunOption.PATTERNS, RunOption.JAR, RunOption.CLASSPATH, RunOption.JVM));
        return line;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        RunOptions given = options.values();
        List<String> patterns = given.all(RunOption.PATTERNS);
        terminal.print(
                given.has(RunOption.JAR)
                        ? PlanText.benchmarks(patterns, BenchmarkDiscovery.describe(given.value(RunOption.JAR), given))
                        : PlanText.suites(patterns, Suites.all()));
        return ExitCode.OK;
    }
}
