package dev.contend.cli.simulate;

import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.InputException;
import dev.contend.simulation.Fault;
import dev.contend.simulation.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The file that a run is drawn into. What can be known to fail is refused before the run. */
record TraceFile(Path path, Function<Diagram, String> painter, Recording recording) {
    private static final String REMEDY = "Give --trace a file in a folder that you can write to.";

    static Optional<TraceFile> read(GivenOptions given, SimulationSetup setup) {
        given.need(SimulateOption.TRACE, SimulateOption.TRACE_FROM, SimulateOption.TRACE_UNTIL);
        long from = given.one(SimulateOption.TRACE_FROM, text -> OptionValues.ticks(text, Simulator.END_OF_TIME))
                .orElse(0L);
        long until = given.one(SimulateOption.TRACE_UNTIL, text -> {
                    long end = OptionValues.ticks(text, Simulator.END_OF_TIME);
                    OptionValues.require(end > from, "the diagram must end after it begins");
                    return end;
                })
                .orElse(Fault.NEVER);
        Optional<TraceFile> trace = given.one(
                SimulateOption.TRACE,
                name -> new TraceFile(
                        Path.of(name),
                        painter(name),
                        new Recording(new Lanes(setup.nodes(), setup.algorithm().hasCoordinator()), from, until)));
        trace.ifPresent(file -> file.check(given.one(SimulateOption.SCENARIO, Path::of)));
        return trace;
    }

    private static Function<Diagram, String> painter(String name) {
        return switch (name.substring(Math.max(name.lastIndexOf('.'), 0)).toLowerCase(Locale.ROOT)) {
            case ".svg" -> SpaceTimeDiagram::draw;
            case ".mmd", ".mermaid" -> SequenceDiagram::draw;
            case ".md" -> diagram -> "```mermaid\n" + SequenceDiagram.draw(diagram) + "```\n";
            default ->
                throw new IllegalArgumentException("the name must end in .svg for a space-time diagram, or in .mmd,"
                        + " .mermaid or .md for a Mermaid sequence diagram");
        };
    }

    private void check(Optional<Path> scenario) {
        try {
            if (!Files.exists(path)) {
                Files.delete(Files.createFile(path));
            } else if (scenario.isPresent() && Files.isSameFile(path, scenario.get())) {
                throw new InputException("--trace " + path + " would overwrite the scenario. Choose another name.");
            } else if (Files.isDirectory(path) || !Files.isWritable(path)) {
                throw new IOException(Files.isDirectory(path) ? "it is a folder" : "permission denied");
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    void write(DiagramSubject subject, Terminal terminal) {
        Diagram diagram = Diagram.of(subject, recording);
        try {
            Files.writeString(path, painter.apply(diagram));
        } catch (IOException e) {
            throw unwritable(e);
        }
        diagram.omissions().forEach(omission -> terminal.tell(path + ": " + omission));
    }

    private InputException unwritable(IOException cause) {
        return InputException.of("Cannot write the trace " + path, cause, REMEDY);
    }
}
