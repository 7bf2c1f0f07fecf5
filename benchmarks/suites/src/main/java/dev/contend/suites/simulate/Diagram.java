package dev.contend.suites.simulate;

import dev.contend.network.experiment.Run;
import dev.contend.network.simulated.Conditions;
import dev.contend.network.simulated.Fault;
import dev.contend.network.simulated.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What both kinds of diagram show.
 *
 * @param items in order of time
 * @param summary what came of the whole run
 * @param omissions what the diagram leaves out, and how to see it
 */
record Diagram(
        Outcome outcome,
        Lanes lanes,
        long from,
        List<Phase> phasesAtFirst,
        List<Item> items,
        List<String> summary,
        List<String> omissions) {

    /** A node's time in one phase, which lasts until {@link Fault#NEVER} if the diagram ends first. */
    record Stretch(int lane, Phase phase, long from, long until) {}

    /** Enough to show what led to a violation, in most runs. */
    private static final long LEAD_UP = 10 * Simulator.T;

    static Diagram of(Outcome outcome, Recording recording) {
        List<Item> items = new ArrayList<>(recording.items());
        long from = recording.from();
        long until = items.isEmpty() ? from : items.getLast().time();
        items.addAll(
                0,
                partitions(outcome.setup().conditions())
                        .filter(banner -> banner.time() >= from && banner.time() <= until)
                        .limit(Run.MOST_VIOLATIONS)
                        .toList());
        items.sort(Comparator.comparingLong(Item::time));
        return new Diagram(
                outcome,
                recording.lanes(),
                from,
                recording.phasesAtFirst(),
                items,
                summary(outcome),
                omissions(outcome, recording, until));
    }

    private static Stream<Item.Banner> partitions(Conditions conditions) {
        return conditions.faults().stream()
                .filter(Fault.Partition.class::isInstance)
                .map(Fault.Partition.class::cast)
                .flatMap(partition -> {
                    String side = Words.nodes(new TreeSet<>(partition.side()));
                    return Stream.of(
                            new Item.Banner(partition.time(), "Partition: " + side + " cut off", false),
                            new Item.Banner(partition.healed(), "Partition healed for " + side, false));
                });
    }

    private static List<String> summary(Outcome outcome) {
        List<String> lines = new ArrayList<>();
        lines.add(Words.count(outcome.run().messages(), "message") + " sent. "
                + outcome.experiment().findings().entrySet().stream()
                        .map(finding -> Words.heading(finding.getKey()) + ": " + Words.finding(finding) + ".")
                        .collect(Collectors.joining(" ")));
        outcome.run().violations().forEach(violation -> lines.add("Violation " + Words.violation(violation) + "."));
        return lines;
    }

    private static List<String> omissions(Outcome outcome, Recording recording, long until) {
        List<String> lines = new ArrayList<>();
        String end = Words.time(outcome.run().time());
        if (recording.from() > outcome.run().time()) {
            lines.add("The run ended at " + end + ", before the diagram begins.");
        }
        if (recording.isCut()) {
            lines.add("The diagram is cut at " + Words.time(until) + " of " + end + ", after " + Recording.MOST_ITEMS
                    + " messages and events. To go on, use --trace-from "
                    + Words.number(Values.units(Math.max(until, recording.from() + 1))) + ".");
            outcome.run().violations().stream()
                    .limit(1)
                    .filter(violation -> violation.time() - LEAD_UP > recording.from() && violation.time() > until)
                    .forEach(violation -> lines.add("For what led to the first violation, use --trace-from "
                            + (violation.time() - LEAD_UP) / Simulator.T + "."));
        }
        recording.lanes().omission().ifPresent(lines::add);
        return lines;
    }

    /** All but the idle ones, and the waits that take no time. */
    List<Stretch> stretches() {
        List<Stretch> all = new ArrayList<>();
        Stretch[] open = new Stretch[lanes.count()];
        Arrays.setAll(open, lane -> new Stretch(lane, phasesAtFirst.get(lane), from, Fault.NEVER));
        for (Item item : items) {
            if (item instanceof Item.Mark mark) {
                Stretch last = open[mark.lane()];
                Phase next = last.phase().after(mark);
                if (next != last.phase()) {
                    all.add(new Stretch(mark.lane(), last.phase(), last.from(), mark.time()));
                    open[mark.lane()] = new Stretch(mark.lane(), next, mark.time(), Fault.NEVER);
                }
            }
        }
        all.addAll(List.of(open));
        all.removeIf(stretch -> stretch.phase() == Phase.IDLE
                || (stretch.phase() == Phase.WAITING && stretch.from() == stretch.until()));
        return all;
    }

    List<Item.Arrow> arrows() {
        return items.stream()
                .filter(Item.Arrow.class::isInstance)
                .map(Item.Arrow.class::cast)
                .toList();
    }
}
