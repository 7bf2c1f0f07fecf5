package dev.contend.cli.simulate;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.OwnAlgorithms;
import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.report.text.TextTable;
import dev.contend.protocol.Algorithm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "messages",
        description =
                "Count the messages of mutexes or elections against the number of nodes, in the simulator, beside their formulas.",
        sortOptions = false)
public final class MessagesCommand implements Callable<Integer> {
    /** A broadcasting mutex then takes a few seconds. */
    private static final int MOST_NODES = 1000;

    private final Terminal terminal;

    @Parameters(
            paramLabel = "ALGORITHM",
            completionCandidates = SimulateCommand.AlgorithmNames.class,
            description = "Names as for simulate. Default: all the mutexes, or all of the family of --impl.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--nodes", paramLabel = "N[,N...]", description = "Default: the squares from 4 to 100.")
    private String nodes = "4,9,16,25,36,49,64,81,100";

    @Option(
            names = "--load",
            paramLabel = "low|high",
            description = "One request or starter at a time (the default), or all at once.")
    private String load = "low";

    @Option(names = "--impl", paramLabel = "CLASS", split = ",", description = "Your own algorithm, as one more.")
    private List<String> own = new ArrayList<>();

    @Option(names = "--classpath", paramLabel = "PATH", description = "Where that class is.")
    private @Nullable String classpath;

    @Option(
            names = "--plot",
            paramLabel = "FILE",
            description = "Draw the counts into this .svg file, in the shape of a slide.")
    private @Nullable Path plot;

    public MessagesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Algorithm> algorithms = algorithms();
        List<Integer> sizes = sizes();
        WorkloadOptions.Level level = Spelling.constant(WorkloadOptions.Level.class, load);
        if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new InputException("--plot " + plot + ": the name must end in .svg.");
        }
        List<MessageCurve> curves = OwnAlgorithms.supervise(() -> algorithms.stream()
                .map(algorithm -> MessageCurve.count(algorithm, sizes, level))
                .toList());
        String title = "Messages for each "
                + (AlgorithmFamily.of(algorithms.getFirst()) == AlgorithmFamily.MUTEX ? "entry" : "election") + ", at "
                + Spelling.spelling(level) + " load";
        terminal.print(table(title, curves, sizes));
        if (plot != null) {
            try {
                Files.writeString(plot, MessagePlot.draw(title, curves, sizes));
            } catch (IOException e) {
                throw InputException.of(
                        "Cannot write the plot " + plot, e, "Give --plot a file in a folder that you can write to.");
            }
        }
        return ExitCode.of(curves.stream().allMatch(curve -> curve.violations().isEmpty()));
    }

    private List<Algorithm> algorithms() {
        List<Algorithm> yours = own.stream()
                .<Algorithm>map(name -> OwnAlgorithms.load(name, Optional.ofNullable(classpath)))
                .toList();
        List<String> ours = !names.isEmpty()
                ? names
                : yours.stream()
                        .findFirst()
                        .map(AlgorithmFamily::of)
                        .orElse(AlgorithmFamily.MUTEX)
                        .names();
        List<Algorithm> all = Stream.concat(yours.stream(), ours.stream().map(AlgorithmFamily::find))
                .distinct()
                .toList();
        List<AlgorithmFamily> families =
                all.stream().map(AlgorithmFamily::of).distinct().toList();
        if (families.size() > 1 || families.contains(AlgorithmFamily.DEADLOCK)) {
            throw new InputException("Name only mutexes, or only elections. For deadlock, use 'contend run deadlock'.");
        }
        return all;
    }

    private List<Integer> sizes() {
        try {
            return OptionValues.list(nodes, text -> List.of((int) OptionValues.whole(text, 2, MOST_NODES))).stream()
                    .distinct()
                    .sorted()
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new InputException("--nodes " + Arguments.quote(nodes) + ": " + e.getMessage(), e);
        }
    }

    private static String table(String title, List<MessageCurve> curves, List<Integer> sizes) {
        var table = new TextTable<>(curves);
        table.left("", MessageCurve::name);
        sizes.forEach(size -> table.right(
                "N=" + size,
                curve -> curve.counted().containsKey(size)
                        ? String.format(Locale.ROOT, "%.1f", curve.counted().get(size))
                        : "-"));
        table.left("Formula", MessageCurve::formula);
        return Stream.of(
                        List.of(title),
                        table.lines(),
                        MessageCurve.glossary(curves),
                        curves.stream()
                                .flatMap(curve -> curve.violations().stream())
                                .toList())
                .flatMap(List::stream)
                .map(SimulationPhrases::printable)
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
