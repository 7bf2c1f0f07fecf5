package dev.contend.cli.simulate;

import dev.contend.cli.common.OwnAlgorithms;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.input.TextFile;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.deadlock.DeadlockExperiment;
import dev.contend.simulation.deadlock.Scenario;
import dev.contend.simulation.deadlock.ScenarioParser;
import dev.contend.simulation.deadlock.WaitForEdge;
import dev.contend.simulation.election.ElectionExperiment;
import dev.contend.simulation.mutex.MutexExperiment;
import dev.contend.simulation.mutex.MutexLoad;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads each family's own options. */
final class WorkloadOptions {
    private static final int USUAL_NODES = 5;
    private static final int NODES_TO_SEARCH = 3;

    /** Few enough for one diagram. */
    private static final long USUAL_LENGTH = 20;

    /** Longer than the usual delay can be, which the formulas for high load take for granted. */
    private static final long USUAL_HOLD = 2 * Simulator.T;

    private static final int USUAL_LOCKS = 2;

    enum Level {
        LOW,
        HIGH
    }

    private WorkloadOptions() {}

    private static int nodes(Optional<Integer> asked, GivenOptions given) {
        return asked.orElse(given.has(SimulateOption.EXHAUSTIVE) ? NODES_TO_SEARCH : USUAL_NODES);
    }

    static SimulationSetup mutex(Algorithm algorithm, Optional<Integer> asked, GivenOptions given) {
        int nodes = nodes(asked, given);
        boolean searched = given.has(SimulateOption.EXHAUSTIVE);
        MutexLoad load =
                searched ? MutexLoad.Script.atAnyMoment(requesters(algorithm, given, nodes)) : load(given, nodes);
        long hold = given.one(SimulateOption.HOLD, OptionValues::ticks).orElse(USUAL_HOLD);
        String workload = searched
                ? "a request by " + SimulationPhrases.nodes(requesters(algorithm, given, nodes))
                        + ", each at any moment or never, and inside for any time"
                : switch (load) {
                            case MutexLoad.Low _ -> SimulationPhrases.count(load.entries(), "entry") + " at low load";
                            case MutexLoad.High _ -> SimulationPhrases.count(load.entries(), "entry") + " at high load";
                            case MutexLoad.Script _ ->
                                "a script of " + SimulationPhrases.count(load.entries(), "request");
                        }
                        + ", each inside for " + SimulationPhrases.time(hold);
        NetworkConditions conditions = NetworkOptions.read(given, nodes);
        if (!given.has(SimulateOption.ELECTION)) {
            return SimulationSetup.of(
                    algorithm,
                    nodes,
                    workload,
                    () -> new MutexExperiment(algorithm, nodes, load, OptionValues.units(hold)),
                    conditions);
        }
        Algorithm election = failover(given);
        if (!(election instanceof UserAlgorithm)) {
            given.need(SimulateOption.IMPL, SimulateOption.CLASSPATH);
        }
        Function<Context, Node> factory = UserAlgorithm.electing(algorithm, election);
        Set<Assumption> broken = conditions.broken();
        broken.retainAll(election.assumptions());
        return new SimulationSetup(
                algorithm,
                nodes,
                workload + "; " + election.id() + " replaces a dead coordinator",
                () -> new MutexExperiment(algorithm, factory, nodes, load, OptionValues.units(hold)),
                conditions,
                broken);
    }

    private static List<Integer> requesters(Algorithm algorithm, GivenOptions given, int nodes) {
        return load(given, nodes) instanceof MutexLoad.Script script
                ? script.requests().stream()
                        .map(MutexLoad.Request::node)
                        .sorted()
                        .toList()
                : IntStream.rangeClosed(1, algorithm.hasCoordinator() ? nodes - 1 : nodes)
                        .boxed()
                        .toList();
    }

    private static MutexLoad load(GivenOptions given, int nodes) {
        given.exclude(SimulateOption.REQUESTS, SimulateOption.LOAD, SimulateOption.ENTRIES);
        if (given.has(SimulateOption.REQUESTS)) {
            return new MutexLoad.Script(given.items(SimulateOption.REQUESTS, text -> {
                List<String> parts = OptionValues.halves(text, "@");
                double time = parts.size() == 1 ? 0 : OptionValues.units(OptionValues.ticks(parts.getLast()));
                return OptionValues.nodes(parts.getFirst(), nodes).stream()
                        .map(node -> new MutexLoad.Request(node, time))
                        .toList();
            }));
        }
        Optional<Long> entries = given.one(SimulateOption.ENTRIES, OptionValues::count);
        return switch (given.one(SimulateOption.LOAD, text -> Spelling.constant(Level.class, text))
                .orElse(Level.LOW)) {
            case LOW -> new MutexLoad.Low(entries.orElse(USUAL_LENGTH));
            case HIGH -> new MutexLoad.High(entries.orElse(twiceForEach(nodes)));
        };
    }

    private static long twiceForEach(int nodes) {
        return Math.max(USUAL_LENGTH, 2L * nodes);
    }

    private static Algorithm failover(GivenOptions given) {
        String name = given.one(SimulateOption.ELECTION, text -> text).orElseThrow();
        return Stream.<Algorithm>of(ElectionAlgorithm.values())
                .filter(election -> election.id().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> given.one(SimulateOption.CLASSPATH, path -> path)
                        .map(path -> OwnAlgorithms.load(SimulateOption.ELECTION.flag(), name, Optional.of(path))))
                .orElseThrow(() -> new InputException("--election " + Arguments.quote(name)
                        + ": choose bully or ring-election, or give --classpath for a class of yours."));
    }

    static SimulationSetup election(Algorithm algorithm, Optional<Integer> asked, GivenOptions given) {
        int nodes = nodes(asked, given);
        NetworkConditions conditions = NetworkOptions.read(given, nodes);
        BitSet dead = NetworkOptions.deadFromTheStart(conditions.faults());
        List<Integer> named = given.items(SimulateOption.START, text -> {
            List<Integer> live = OptionValues.nodes(text, nodes).stream()
                    .filter(node -> !dead.get(node))
                    .toList();
            OptionValues.require(!live.isEmpty(), "node " + text + " is dead from the start. Give its --crash a time");
            return live;
        });
        List<Integer> starters = named.isEmpty()
                ? lowestOfEachSide(nodes, dead, conditions)
                : named.stream().distinct().toList();
        return SimulationSetup.of(
                algorithm,
                nodes,
                "an election started by " + SimulationPhrases.nodes(starters),
                () -> ElectionExperiment.once(algorithm, nodes, starters),
                conditions);
    }

    /** A side on which nobody starts would never hear of the election. */
    private static List<Integer> lowestOfEachSide(int nodes, BitSet dead, NetworkConditions conditions) {
        List<Fault.Partition> cuts = conditions.faults().stream()
                .filter(fault -> fault instanceof Fault.Partition && fault.time() == 0)
                .map(Fault.Partition.class::cast)
                .toList();
        Map<List<Boolean>, Integer> lowest = new LinkedHashMap<>();
        IntStream.rangeClosed(1, nodes)
                .filter(node -> !dead.get(node))
                .forEach(node -> lowest.putIfAbsent(
                        cuts.stream().map(cut -> cut.side().contains(node)).toList(), node));
        return List.copyOf(lowest.values());
    }

    static SimulationSetup deadlock(DeadlockStrategy strategy, Optional<Integer> asked, GivenOptions given) {
        given.exclude(
                SimulateOption.WAITS,
                SimulateOption.SCENARIO,
                SimulateOption.TRANSACTIONS,
                SimulateOption.LOCKS,
                SimulateOption.RELEASE_EARLY);
        given.exclude(
                SimulateOption.SCENARIO,
                SimulateOption.TRANSACTIONS,
                SimulateOption.LOCKS,
                SimulateOption.RELEASE_EARLY);
        given.need(SimulateOption.WAITS, SimulateOption.START);
        if (given.has(SimulateOption.WAITS)) {
            return waits(strategy, asked, given);
        }
        if (given.has(SimulateOption.SCENARIO)) {
            Scenario scenario = ScenarioFile.read(
                    given.one(SimulateOption.SCENARIO, Path::of).orElseThrow(), asked);
            return SimulationSetup.of(
                    strategy,
                    scenario.nodes(),
                    given.has(SimulateOption.EXHAUSTIVE)
                            ? "a scenario, with each step at any moment; a transaction that is aborted twice with no commit between waits until all is quiet"
                            : "a scenario",
                    () -> DeadlockExperiment.scenario(strategy, scenario),
                    scenario.applyTo(NetworkOptions.read(given, scenario.nodes())));
        }
        OptionValues.require(
                !given.has(SimulateOption.EXHAUSTIVE),
                "--exhaustive cannot search random transactions. Add --waits or --scenario.");
        int nodes = nodes(asked, given);
        long transactions =
                given.one(SimulateOption.TRANSACTIONS, OptionValues::count).orElse(twiceForEach(nodes));
        boolean early = given.has(SimulateOption.RELEASE_EARLY);
        int locks = given.one(SimulateOption.LOCKS, text -> (int) OptionValues.whole(text, 1, Integer.MAX_VALUE))
                .orElse(USUAL_LOCKS);
        return SimulationSetup.of(
                strategy,
                nodes,
                SimulationPhrases.count(transactions, "random transaction") + " of "
                        + SimulationPhrases.count(locks, "lock") + (early ? ", some released early" : ""),
                () -> DeadlockExperiment.transactions(strategy, nodes, transactions, locks, early),
                NetworkOptions.read(given, nodes));
    }

    private static SimulationSetup waits(DeadlockStrategy strategy, Optional<Integer> asked, GivenOptions given) {
        List<WaitForEdge> waits = given.items(SimulateOption.WAITS, text -> {
            List<Integer> ends = OptionValues.pair(text, asked.orElse(Simulator.MOST_NODES));
            return List.of(new WaitForEdge(ends.getFirst(), ends.getLast()));
        });
        int nodes = DeadlockExperiment.waits(strategy, asked.orElse(0), waits).nodes();
        Set<Integer> initiators =
                new TreeSet<>(given.items(SimulateOption.START, text -> OptionValues.nodes(text, nodes)));
        return SimulationSetup.of(
                strategy,
                nodes,
                "the fixed waits "
                        + SimulationPhrases.abridged(waits.stream()
                                .map(wait -> wait.waiter() + " -> " + wait.holder())
                                .toList())
                        + (initiators.isEmpty() ? "" : ", probed by " + SimulationPhrases.nodes(initiators)),
                () -> DeadlockExperiment.waits(strategy, nodes, waits, initiators),
                NetworkOptions.read(given, nodes));
    }

    /** Reads a scenario from a file or a pipe. */
    private static final class ScenarioFile {
        private static final int MOST_MEGABYTES = 64;

        private ScenarioFile() {}

        /** If {@code nodes} is there, it replaces the scenario's own number. */
        static Scenario read(Path file, Optional<Integer> nodes) {
            try {
                String text = TextFile.open(file, MOST_MEGABYTES).readAllAsString();
                OptionValues.require(text.indexOf(0) < 0, "It is not plain text. Save it as UTF-8");
                return new ScenarioParser(nodes.orElse(0)).parse(text);
            } catch (IOException e) {
                throw InputException.of("Cannot read the scenario " + file, e, "Check the path.");
            } catch (IllegalArgumentException e) {
                throw new InputException(file + ": " + e.getMessage(), e);
            }
        }
    }
}
