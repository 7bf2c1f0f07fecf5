package dev.contend.cli.simulate;

import dev.contend.cli.common.OwnAlgorithms;
import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.protocol.Algorithm;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Observer;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.search.AlgorithmException;
import dev.contend.simulation.user.ReplayCheck;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The command from start to end. */
public final class SimulateFlow {
    enum Format {
        TABLE,
        JSON
    }

    private SimulateFlow() {}

    /** Returns whether no property was violated. {@code options} has the values of each that is given, as typed. */
    public static boolean run(String algorithm, Map<SimulateOption, List<String>> options, Terminal terminal) {
        var given = new GivenOptions(options);
        if (!given.has(SimulateOption.ELECTION)) {
            given.need(SimulateOption.IMPL, SimulateOption.CLASSPATH);
        }
        given.need(
                SimulateOption.EXHAUSTIVE,
                SimulateOption.SCHEDULE,
                SimulateOption.MAX_STATES,
                SimulateOption.MAX_MEMORY);
        Optional<String> own = given.one(SimulateOption.IMPL, name -> name);
        if (own.isPresent() != algorithm.isEmpty()) {
            throw new InputException(
                    "Give either an ALGORITHM or --impl CLASS. 'contend simulate --help' lists the names.");
        }
        Algorithm chosen = own.isPresent()
                ? OwnAlgorithms.load(own.get(), given.one(SimulateOption.CLASSPATH, path -> path))
                : AlgorithmFamily.find(algorithm);
        return OwnAlgorithms.supervise(() -> run(chosen, given, terminal));
    }

    private static boolean run(Algorithm algorithm, GivenOptions given, Terminal terminal) {
        SimulationSetup setup = SimulationSetup.read(algorithm, given);
        Format format = given.one(SimulateOption.FORMAT, text -> Spelling.constant(Format.class, text))
                .orElse(Format.TABLE);
        if (given.has(SimulateOption.EXHAUSTIVE)) {
            return SearchFlow.run(setup, given, format, terminal);
        }
        long first = setup.conditions().seed();
        long seeds = given.one(
                        SimulateOption.SEEDS,
                        text -> OptionValues.whole(text, 1, Long.MAX_VALUE - Math.max(first - 1, 0)))
                .orElse(0L);
        Optional<TraceFile> trace = TraceFile.read(given, setup);

        OptionalLong found = LongStream.range(0, seeds)
                .filter(tried -> violates(setup, first + tried))
                .findFirst();
        long seed = first + found.orElse(0);
        if (given.has(SimulateOption.IMPL) || given.has(SimulateOption.CLASSPATH)) {
            ReplayCheck.require(setup.experiments(), setup.conditions().withSeed(seed));
        }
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
                given.replay(algorithm, SimulateOption.SEED, Long.toString(seed)),
                found.isPresent() ? found.getAsLong() + 1 : seeds);

        if (found.isPresent() && outcome.passed()) {
            throw AlgorithmException.notDeterministic(
                    "Seed " + seed + " led to a violation, and to none when it was run again");
        }
        trace.ifPresent(file -> file.write(DiagramSubject.of(outcome), terminal));
        terminal.print(format == Format.JSON ? JsonReport.of(outcome) : TextReport.of(outcome));
        return outcome.passed();
    }

    private static boolean violates(SimulationSetup setup, long seed) {
        return !Simulator.run(setup.experiments().get(), setup.conditions().withSeed(seed))
                .violations()
                .isEmpty();
    }
}
