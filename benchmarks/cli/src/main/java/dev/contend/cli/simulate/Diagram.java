package dev.contend.cli.simulate;

import dev.contend.simulation.Fault;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import dev.contend.simulation.deadlock.FalseDeadlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What both kinds of diagram show.
 *
 * @param items in order of time
 * @param omissions what the diagram leaves out, and how to see it
 */
record Diagram(
        DiagramSubject subject,
        Lanes lanes,
        long from,
        List<NodePhase> phasesAtFirst,
        List<DiagramItem> items,
        List<String> omissions) {

    /** A node's time in one phase, which lasts until {@link Fault#NEVER} if the diagram ends first. */
    record Stretch(int lane, NodePhase phase, long from, long until) {}

    /** Enough to show what led to a violation, in most runs. */
    private static final long LEAD_UP = 10 * Simulator.T;

    static Diagram of(DiagramSubject subject, Recording recording) {
        List<DiagramItem> items = new ArrayList<>(recording.items());
        long from = recording.from();
        long until = items.isEmpty() ? from : items.getLast().time();
        items.addAll(
                0,
                partitions(subject.faults())
                        .filter(banner -> banner.time() >= from && banner.time() <= until)
                        .limit(RunSummary.MOST_VIOLATIONS)
                        .toList());
        items.sort(Comparator.comparingLong(DiagramItem::time));
        return new Diagram(
                subject,
                recording.lanes(),
                from,
                recording.phasesAtFirst(),
                items,
                omissions(subject, recording, until));
    }

    private static Stream<DiagramItem.Banner> partitions(List<Fault> faults) {
        return faults.stream()
                .filter(Fault.Partition.class::isInstance)
                .map(Fault.Partition.class::cast)
                .flatMap(partition -> {
                    String side = SimulationPhrases.nodes(new TreeSet<>(partition.side()));
                    return Stream.of(
                            new DiagramItem.Banner(partition.time(), "Partition: " + side + " cut off", false),
                            new DiagramItem.Banner(partition.healed(), "Partition healed for " + side, false));
                });
    }

    private static List<String> omissions(DiagramSubject subject, Recording recording, long until) {
        List<String> lines = new ArrayList<>();
        String end = subject.time(subject.end());
        if (recording.from() > subject.end()) {
            lines.add("The run ended at " + end + ", before the diagram begins.");
        }
        if (!recording.isCut() && recording.until() < subject.end()) {
            lines.add("The diagram ends at " + subject.time(recording.until()) + " of " + end + ".");
        }
        if (recording.isCut()) {
            lines.add("The diagram is cut at " + SimulationPhrases.time(until) + " of " + end + ", after "
                    + Recording.MOST_ITEMS
                    + " messages and events. To go on, use --trace-from "
                    + SimulationPhrases.number(OptionValues.units(Math.max(until, recording.from() + 1))) + ".");
            subject.violations().stream()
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
        for (DiagramItem item : items) {
            if (item instanceof DiagramItem.Mark mark) {
                Stretch last = open[mark.lane()];
                NodePhase next = last.phase().after(mark);
                if (next != last.phase()) {
                    all.add(new Stretch(mark.lane(), last.phase(), last.from(), mark.time()));
                    open[mark.lane()] = new Stretch(mark.lane(), next, mark.time(), Fault.NEVER);
                }
            }
        }
        all.addAll(List.of(open));
        all.removeIf(stretch -> stretch.phase() == NodePhase.IDLE
                || (stretch.phase() == NodePhase.WAITING && stretch.from() == stretch.until()));
        return all;
    }

    Optional<DiagramItem.Mark> firstFalseDeadlock() {
        return items.stream()
                .flatMap(item -> item instanceof DiagramItem.Mark mark && mark.event() instanceof FalseDeadlock
                        ? Stream.of(mark)
                        : Stream.empty())
                .findFirst();
    }

    List<DiagramItem.Arrow> arrows() {
        return items.stream()
                .filter(DiagramItem.Arrow.class::isInstance)
                .map(DiagramItem.Arrow.class::cast)
                .toList();
    }
}
