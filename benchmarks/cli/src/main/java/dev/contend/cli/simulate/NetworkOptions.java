package dev.contend.cli.simulate;

import static dev.contend.cli.simulate.OptionValues.halves;
import static dev.contend.cli.simulate.OptionValues.require;
import static dev.contend.cli.simulate.OptionValues.ticks;

import dev.contend.harness.model.input.InputException;
import dev.contend.simulation.Delay;
import dev.contend.simulation.Fault;
import dev.contend.simulation.NetworkConditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads the options that say what the network does to messages and nodes. */
final class NetworkOptions {
    private final int nodes;
    private final Map<NetworkConditions.Link, Delay> links = new HashMap<>();
    private final List<Fault> faults = new ArrayList<>();

    private NetworkOptions(int nodes) {
        this.nodes = nodes;
    }

    static NetworkConditions read(GivenOptions given, int nodes) {
        return new NetworkOptions(nodes).read(given);
    }

    private NetworkConditions read(GivenOptions given) {
        List<Delay> general = given.items(SimulateOption.DELAY, this::generalDelay);
        if (general.size() > 1) {
            throw new InputException("--delay gives " + general.size()
                    + " delays for all links. Write a fraction as 1.5, a range as 1..5"
                    + " and one link's delay as 1:3=10.");
        }
        faults.addAll(given.items(SimulateOption.CRASH, this::crashes));
        faults.addAll(given.items(SimulateOption.RECOVER, this::recoveries));
        given.each(SimulateOption.PARTITION, this::partitions).forEach(faults::addAll);
        faults.sort(Comparator.comparingLong(Fault::time));
        checkThatOnlyTheDeadRecover();
        if (deadFromTheStart(faults).cardinality() == nodes) {
            throw new InputException(
                    "--crash leaves no node alive at the start. Spare one, or give a time as in 3@10.");
        }
        return new NetworkConditions(
                given.one(SimulateOption.SEED, text -> OptionValues.whole(text, Long.MIN_VALUE, Long.MAX_VALUE))
                        .orElse(1L),
                general.isEmpty() ? Delay.USUAL : general.getFirst(),
                links,
                given.one(SimulateOption.LOSS, OptionValues::chance).orElse(0.0),
                given.has(SimulateOption.REORDER),
                faults);
    }

    /** One link's delay is noted instead. */
    private List<Delay> generalDelay(String text) {
        List<String> parts = halves(text, "=");
        if (parts.size() == 1) {
            return List.of(delay(text));
        }
        List<Integer> ends = OptionValues.pair(parts.getFirst(), nodes);
        require(!ends.getFirst().equals(ends.getLast()), "a link joins two different nodes");
        Delay earlier = links.put(new NetworkConditions.Link(ends.getFirst(), ends.getLast()), delay(parts.getLast()));
        require(earlier == null, "the link " + parts.getFirst() + " has a delay already");
        return List.of();
    }

    private static Delay delay(String text) {
        List<String> parts = halves(text.toLowerCase(Locale.ROOT), ":");
        boolean named = parts.size() == 2;
        String amount = named ? text.substring(text.indexOf(':') + 1) : "1";
        return switch (parts.getFirst()) {
            case "constant" -> new Delay.Constant(ticks(amount));
            case "uniform" -> named ? uniform(amount) : Delay.USUAL;
            case "exponential", "exp" -> new Delay.Exponential(ticks(amount));
            default -> {
                require(
                        !named && text.matches("[0-9.].*"),
                        "expected a delay such as 2, 0.5..1.5 or exponential:1, or one link's as in 1:3=10");
                yield text.contains("..") ? uniform(text) : new Delay.Constant(ticks(text));
            }
        };
    }

    private static Delay uniform(String text) {
        List<String> ends = halves(text, "\\.\\.|:|-");
        require(ends.size() == 2, "a uniform delay has two ends, as in 0.5..1.5");
        return new Delay.Uniform(ticks(ends.getFirst()), ticks(ends.getLast()));
    }

    private List<Fault> crashes(String text) {
        List<String> parts = halves(text, "@");
        long time = parts.size() == 1 ? Fault.FROM_THE_START : ticks(parts.getLast());
        return OptionValues.nodes(parts.getFirst(), nodes).stream()
                .<Fault>map(node -> new Fault.Crash(node, time))
                .toList();
    }

    private List<Fault> recoveries(String text) {
        List<String> parts = halves(text, "@");
        require(parts.size() == 2, "a recovery needs a time, as in 3@20");
        long time = ticks(parts.getLast());
        return OptionValues.nodes(parts.getFirst(), nodes).stream()
                .<Fault>map(node -> new Fault.Recovery(node, time))
                .toList();
    }

    /** Each group is cut off from all other nodes, so those that are not named form one more. */
    private List<Fault> partitions(String text) {
        List<String> parts = halves(text, "@");
        List<String> times = parts.size() == 1 ? List.of("0") : halves(parts.getLast(), "\\.\\.|-");
        long begins = ticks(times.getFirst());
        long ends = times.size() == 1 ? Fault.NEVER : ticks(times.getLast());
        Set<Integer> named = new HashSet<>();
        List<Fault> cuts = new ArrayList<>();
        for (String group : parts.getFirst().split("[/|:]", -1)) {
            Set<Integer> side = new TreeSet<>(OptionValues.list(group, item -> OptionValues.nodes(item, nodes)));
            require(side.size() < nodes, "all " + nodes + " nodes are on one side, so nobody is cut off");
            side.forEach(node -> require(named.add(node), "node " + node + " is on two sides"));
            if (named.size() < nodes) {
                cuts.add(new Fault.Partition(side, begins, ends));
            }
        }
        return cuts;
    }

    private void checkThatOnlyTheDeadRecover() {
        BitSet dead = new BitSet();
        for (Fault fault : faults) {
            if (fault instanceof Fault.Crash crash) {
                dead.set(crash.node());
            } else if (fault instanceof Fault.Recovery(int node, long time)) {
                if (!dead.get(node)) {
                    throw new InputException("--recover: node " + node + " is alive at " + SimulationPhrases.time(time)
                            + ". Give it an earlier --crash.");
                }
                dead.clear(node);
            }
        }
    }

    static BitSet deadFromTheStart(List<Fault> faults) {
        BitSet dead = new BitSet();
        for (Fault fault : faults) {
            if (fault instanceof Fault.Crash crash && crash.time() == Fault.FROM_THE_START) {
                dead.set(crash.node());
            }
        }
        return dead;
    }
}
