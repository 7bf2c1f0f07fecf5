package dev.contend.suites.simulate;

import dev.contend.harness.input.Names;
import dev.contend.network.deadlock.DeadlockExperiment;
import dev.contend.network.deadlock.Scenario;
import dev.contend.network.deadlock.Wait;
import dev.contend.network.election.ElectionExperiment;
import dev.contend.network.mutex.Load;
import dev.contend.network.mutex.MutexExperiment;
import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Fault;
import dev.contend.network.simulated.Simulator;
import dev.contend.protocol.Assumption;
import dev.contend.protocol.Context;
import dev.contend.protocol.Node;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.CentralMutex;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads each family's own options. */
final class Workloads {
    private static final int USUAL_NODES = 5;

    /** Few enough for one diagram. */
    private static final long USUAL_LENGTH = 20;

    /** Longer than the usual delay can be, which the formulas for high load take for granted. */
    private static final long USUAL_HOLD = 2 * Simulator.T;

    private static final int USUAL_LOCKS = 2;

    private enum Level {
        LOW,
        HIGH
    }

    private Workloads() {}

    static Setup mutex(MutexAlgorithm algorithm, Optional<Integer> asked, Given given) {
        int nodes = asked.orElse(USUAL_NODES);
        Load load = load(given, nodes);
        long hold = given.one(Setting.HOLD, Values::ticks).orElse(USUAL_HOLD);
        String workload = switch (load) {
                    case Load.Low _ -> Words.count(load.entries(), "entry") + " at low load";
                    case Load.High _ -> Words.count(load.entries(), "entry") + " at high load";
                    case Load.Script _ -> "a script of " + Words.count(load.entries(), "request");
                }
                + ", each inside for " + Words.time(hold);
        Conditions conditions = NetworkOptions.read(given, nodes);
        if (!given.has(Setting.ELECTION)) {
            return Setup.of(
                    algorithm,
                    nodes,
                    workload,
                    () -> new MutexExperiment(algorithm, nodes, load, Values.units(hold)),
                    conditions);
        }
        ElectionAlgorithm election =
                given.one(Setting.ELECTION, name -> failover(algorithm, name)).orElseThrow();
        Function<Context, ? extends Node> factory = CentralMutex.electing(election);
        Set<Assumption> broken = conditions.broken();
        broken.retainAll(election.assumptions());
        return new Setup(
                algorithm,
                nodes,
                workload + "; " + election.id() + " replaces a dead coordinator",
                () -> new MutexExperiment(algorithm, factory, nodes, load, Values.units(hold)),
                conditions,
                broken);
    }

    private static Load load(Given given, int nodes) {
        given.exclude(Setting.REQUESTS, Setting.LOAD, Setting.ENTRIES);
        if (given.has(Setting.REQUESTS)) {
            return new Load.Script(given.items(Setting.REQUESTS, text -> {
                List<String> parts = Values.halves(text, "@");
                double time = parts.size() == 1 ? 0 : Values.units(Values.ticks(parts.getLast()));
                return Values.nodes(parts.getFirst(), nodes).stream()
                        .map(node -> new Load.Request(node, time))
                        .toList();
            }));
        }
        Optional<Long> entries = given.one(Setting.ENTRIES, Values::count);
        return switch (given.one(Setting.LOAD, text -> Names.constant(Level.class, text))
                .orElse(Level.LOW)) {
            case LOW -> new Load.Low(entries.orElse(USUAL_LENGTH));
            case HIGH -> new Load.High(entries.orElse(twiceForEach(nodes)));
        };
    }

    private static long twiceForEach(int nodes) {
        return Math.max(USUAL_LENGTH, 2L * nodes);
    }

    private static ElectionAlgorithm failover(MutexAlgorithm algorithm, String name) {
        Values.require(algorithm == MutexAlgorithm.CENTRAL, "only central has a coordinator to elect");
        return Stream.of(ElectionAlgorithm.BULLY, ElectionAlgorithm.RING_ELECTION)
                .filter(election -> election.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("choose bully or ring-election, which survive a crash"));
    }

    static Setup election(ElectionAlgorithm algorithm, Optional<Integer> asked, Given given) {
        int nodes = asked.orElse(USUAL_NODES);
        Conditions conditions = NetworkOptions.read(given, nodes);
        BitSet dead = NetworkOptions.deadFromTheStart(conditions.faults());
        List<Integer> named = given.items(Setting.START, text -> {
            List<Integer> live = Values.nodes(text, nodes).stream()
                    .filter(node -> !dead.get(node))
                    .toList();
            Values.require(!live.isEmpty(), "node " + text + " is dead from the start. Give its --crash a time");
            return live;
        });
        List<Integer> starters = named.isEmpty()
                ? lowestOfEachSide(nodes, dead, conditions)
                : named.stream().distinct().toList();
        return Setup.of(
                algorithm,
                nodes,
                "an election started by " + Words.nodes(starters),
                () -> ElectionExperiment.once(algorithm, nodes, starters),
                conditions);
    }

    /** A side on which nobody starts would never hear of the election. */
    private static List<Integer> lowestOfEachSide(int nodes, BitSet dead, Conditions conditions) {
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

    static Setup deadlock(DeadlockStrategy strategy, Optional<Integer> asked, Given given) {
        given.exclude(Setting.WAITS, Setting.SCENARIO, Setting.TRANSACTIONS, Setting.LOCKS, Setting.RELEASE_EARLY);
        given.exclude(Setting.SCENARIO, Setting.TRANSACTIONS, Setting.LOCKS, Setting.RELEASE_EARLY);
        if (given.has(Setting.WAITS)) {
            return waits(strategy, asked, given);
        }
        if (given.has(Setting.SCENARIO)) {
            Scenario scenario =
                    ScenarioFile.read(given.one(Setting.SCENARIO, Path::of).orElseThrow(), asked);
            return Setup.of(
                    strategy,
                    scenario.nodes(),
                    "a scenario",
                    () -> DeadlockExperiment.scenario(strategy, scenario),
                    scenario.applyTo(NetworkOptions.read(given, scenario.nodes())));
        }
        int nodes = asked.orElse(USUAL_NODES);
        long transactions = given.one(Setting.TRANSACTIONS, Values::count).orElse(twiceForEach(nodes));
        boolean early = given.has(Setting.RELEASE_EARLY);
        int locks = given.one(Setting.LOCKS, text -> (int) Values.whole(text, 1, Integer.MAX_VALUE))
                .orElse(USUAL_LOCKS);
        return Setup.of(
                strategy,
                nodes,
                Words.count(transactions, "random transaction") + " of " + Words.count(locks, "lock")
                        + (early ? ", some released early" : ""),
                () -> DeadlockExperiment.transactions(strategy, nodes, transactions, locks, early),
                NetworkOptions.read(given, nodes));
    }

    private static Setup waits(DeadlockStrategy strategy, Optional<Integer> asked, Given given) {
        List<Wait> waits = given.items(Setting.WAITS, text -> {
            List<Integer> ends = Values.pair(text, asked.orElse(Simulator.MOST_NODES));
            return List.of(new Wait(ends.getFirst(), ends.getLast()));
        });
        int nodes = DeadlockExperiment.waits(strategy, asked.orElse(0), waits).nodes();
        return Setup.of(
                strategy,
                nodes,
                "the fixed waits "
                        + Words.abridged(waits.stream()
                                .map(wait -> wait.waiter() + " -> " + wait.holder())
                                .toList()),
                () -> DeadlockExperiment.waits(strategy, nodes, waits),
                NetworkOptions.read(given, nodes));
    }
}
