package dev.contend.cli.run;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.cli.option.FolderOptions;
import dev.contend.cli.option.RunOptionParser;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "run",
        description = "Measure suites, or the benchmarks of any JMH jar. With no pattern, a quick tour.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;

    private final RunOptionParser options = new RunOptionParser();
    private final FolderOptions folder = new FolderOptions();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine create(Terminal terminal) {
        var command = new RunCommand(terminal);
        var line = new CommandLine(command);
        command.options.addTo(line.getCommandSpec(), RunOption.all());
        return line.addMixin("folder", command.folder);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var flow = new RunFlow(BuiltInSuites.get(), Machine.current(), terminal);
        RunOptions given = options.values();
        return ExitCode.of(
                folder.resume
                        ? flow.resume(given, folder.out, folder.dryRun)
                        : flow.start(given, folder.out, folder.dryRun));
    }
}
