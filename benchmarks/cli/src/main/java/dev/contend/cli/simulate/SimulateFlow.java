package dev.contend.cli.simulate;

import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.RunTooLongException;
import dev.contend.simulation.Simulator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The command from start to end. */
public final class SimulateFlow {
    private enum Format {
        TABLE,
        JSON
    }

    private SimulateFlow() {}

    /** Returns whether no property was violated. {@code options} has the values of each that is given, as typed. */
    public static boolean run(String algorithm, Map<SimulateOption, List<String>> options, Terminal terminal) {
        try {
            return run(AlgorithmFamily.find(algorithm), new GivenOptions(options), terminal);
        } catch (RunTooLongException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        } catch (OutOfMemoryError e) {
            // The run is out of reach by now, so its memory is free again.
            throw new InputException(
                    "The run does not fit in the heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MB.\n"
                            + "Use fewer --nodes or a lighter load, or raise the limit, as with JDK_JAVA_OPTIONS=-Xmx8g.",
                    e);
        }
    }

    private static boolean run(Algorithm algorithm, GivenOptions given, Terminal terminal) {
        SimulationSetup setup = SimulationSetup.read(algorithm, given);
        Format format = given.one(SimulateOption.FORMAT, text -> Spelling.constant(Format.class, text))
                .orElse(Format.TABLE);
        long first = setup.conditions().seed();
        long seeds = given.one(
                        SimulateOption.SEEDS,
                        text -> OptionValues.whole(text, 1, Long.MAX_VALUE - Math.max(first - 1, 0)))
                .orElse(0L);
        Optional<TraceFile> trace = TraceFile.read(given, setup.nodes());

        OptionalLong found = LongStream.range(0, seeds)
                .filter(tried -> violates(setup, first + tried))
                .findFirst();
        long seed = first + found.orElse(0);
        Experiment experiment = setup.experiments().get();
        Map<String, Timing> timings = new LinkedHashMap<>();
        RunSummary run = Simulator.run(
                experiment,
                setup.conditions().withSeed(seed),
                (name, ticks) ->
                        timings.computeIfAbsent(name, _ -> new Timing()).add(ticks),
                trace.<Observer>map(TraceFile::recording).orElse(Observer.NONE));
        SimulationResult outcome = new SimulationResult(
                setup,
                seed,
                experiment,
                run,
                timings,
                given.replay(algorithm, seed),
                found.isPresent() ? found.getAsLong() + 1 : seeds);

        trace.ifPresent(file -> file.write(outcome, terminal));
        terminal.print(format == Format.JSON ? JsonReport.of(outcome) : TextReport.of(outcome));
        return outcome.passed();
    }

    private static boolean violates(SimulationSetup setup, long seed) {
        return !Simulator.run(setup.experiments().get(), setup.conditions().withSeed(seed))
                .violations()
                .isEmpty();
    }
}
