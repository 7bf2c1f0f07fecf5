package dev.contend.simulation;

import dev.contend.protocol.Assumption;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything about a simulated network but its nodes.
 *
 * @param links delays of single links, each in one direction, that replace {@code delay} there
 * @param loss the chance that a message vanishes unnoticed
 * @param reorder whether a message may overtake another on its link
 */
public record NetworkConditions(
        long seed, Delay delay, Map<Link, Delay> links, double loss, boolean reorder, List<Fault> faults) {
    /** One direction between two nodes. */
    public record Link(int from, int to) {}

    public NetworkConditions {
        links = Map.copyOf(links);
        faults = List.copyOf(faults);
        if (!(loss >= 0 && loss <= 1)) {
            throw new IllegalArgumentException("The loss must lie between 0 and 1");
        }
    }

    /** FIFO, lossless links with the usual delay. */
    public static NetworkConditions seeded(long seed) {
        return new NetworkConditions(seed, Delay.USUAL, Map.of(), 0, false, List.of());
    }

    public NetworkConditions withSeed(long other) {
        return new NetworkConditions(other, delay, links, loss, reorder, faults);
    }

    public NetworkConditions withDelay(Delay other) {
        return new NetworkConditions(seed, other, links, loss, reorder, faults);
    }

    public NetworkConditions withLink(int from, int to, Delay own) {
        Map<Link, Delay> more = new HashMap<>(links);
        more.put(new Link(from, to), own);
        return new NetworkConditions(seed, delay, more, loss, reorder, faults);
    }

    public NetworkConditions withLoss(double chance) {
        return new NetworkConditions(seed, delay, links, chance, reorder, faults);
    }

    public NetworkConditions reordering() {
        return new NetworkConditions(seed, delay, links, loss, true, faults);
    }

    public NetworkConditions with(Fault fault) {
        return new NetworkConditions(
                seed,
                delay,
                links,
                loss,
                reorder,
                Stream.concat(faults.stream(), Stream.of(fault)).toList());
    }

    /** The assumptions that do not hold here. */
    public Set<Assumption> broken() {
        Set<Assumption> broken = EnumSet.noneOf(Assumption.class);
        if (reorder) {
            broken.add(Assumption.FIFO_LINKS);
        }
        if (loss > 0) {
            broken.add(Assumption.NO_LOSS);
        }
        if (delays().anyMatch(Delay.Exponential.class::isInstance)) {
            broken.add(Assumption.BOUNDED_DELAY);
        }
        faults.forEach(fault ->
                broken.add(fault instanceof Fault.Partition ? Assumption.NO_PARTITIONS : Assumption.NO_CRASHES));
        return broken;
    }

    long slowestHop() {
        return delays().mapToLong(Delay::slowest).max().orElseThrow();
    }

    private Stream<Delay> delays() {
        return Stream.concat(Stream.of(delay), links.values().stream());
    }

    /** Throws {@link IllegalArgumentException} if this names a node that does not exist. */
    public void checkFor(int nodes) {
        Stream<Integer> ofLinks = links.keySet().stream().flatMap(link -> Stream.of(link.from(), link.to()));
        Stream<Integer> ofFaults = faults.stream().flatMap(fault -> switch (fault) {
            case Fault.Crash crash -> Stream.of(crash.node());
            case Fault.Recovery recovery -> Stream.of(recovery.node());
            case Fault.Partition partition -> partition.side().stream();
        });
        Stream.concat(ofLinks, ofFaults).sorted().forEach(node -> NodeIds.requireKnown(node, nodes));
    }
}
