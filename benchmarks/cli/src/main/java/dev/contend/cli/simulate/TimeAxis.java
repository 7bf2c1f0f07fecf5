package dev.contend.cli.simulate;

import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How far down the page each time is. It is even, except that it stretches where captions would overlap and shrinks where
 * nothing happens for long, so the order of things is always true.
 */
final class TimeAxis {
    static final int CAPTION_HEIGHT = 13;

    private static final double USUAL_FLIGHT = 64;
    private static final double LONGEST_GAP = 100;
    private static final double BETWEEN_TICKS = 30;

    private final NavigableMap<Long, Double> heights = new TreeMap<>();
    private final double scale;
    private final long finestTick;

    TimeAxis(Diagram diagram, double top) {
        long[] flights = diagram.arrows().stream()
                .mapToLong(arrow -> Math.max(arrow.time() - arrow.sent(), 1))
                .sorted()
                .toArray();
        scale = USUAL_FLIGHT / (double) (flights.length == 0 ? Simulator.T : flights[flights.length / 2]);
        finestTick = diagram.subject().inSteps() ? Simulator.T : 1;
        NavigableMap<Long, List<DiagramItem>> moments = new TreeMap<>();
        moments.put(diagram.from(), new ArrayList<>());
        diagram.arrows().forEach(arrow -> moments.put(Math.max(arrow.sent(), diagram.from()), new ArrayList<>()));
        diagram.items()
                .forEach(item -> moments.computeIfAbsent(item.time(), _ -> new ArrayList<>())
                        .add(item));

        // Where the captions so far end, for each lane and then for the banners.
        double[] taken = new double[diagram.lanes().count() + 1];
        double y = top;
        long last = diagram.from();
        for (Map.Entry<Long, List<DiagramItem>> moment : moments.entrySet()) {
            y += Math.min((double) (moment.getKey() - last) * scale, LONGEST_GAP);
            List<Integer> columns = moment.getValue().stream()
                    .flatMap(item -> column(item, taken.length - 1).stream())
                    .toList();
            for (int column : columns) {
                y = Math.max(y, taken[column]);
            }
            for (int column : columns) {
                taken[column] = Math.max(taken[column], y) + CAPTION_HEIGHT;
            }
            last = moment.getKey();
            heights.put(last, y);
        }
    }

    private static Optional<Integer> column(DiagramItem item, int ofBanners) {
        return switch (item) {
            case DiagramItem.Mark mark ->
                Optional.of(mark.lane())
                        .filter(_ -> !Captions.event(mark.event()).isEmpty());
            case DiagramItem.Banner _ -> Optional.of(ofBanners);
            case DiagramItem.Arrow _ -> Optional.empty();
        };
    }

    /** The time must lie within the diagram. */
    double at(long time) {
        Map.Entry<Long, Double> before = Objects.requireNonNull(heights.floorEntry(time));
        Map.Entry<Long, Double> after = Objects.requireNonNull(heights.ceilingEntry(time));
        double share = (double) (time - before.getKey()) / (double) Math.max(after.getKey() - before.getKey(), 1);
        return before.getValue() + share * (after.getValue() - before.getValue());
    }

    double bottom() {
        return at(heights.lastKey());
    }

    /** Round times to label, as many as have room. */
    List<Long> ticks() {
        long step = finestTick;
        while ((double) step * scale < BETWEEN_TICKS) {
            step *= Long.toString(step).startsWith("1") ? 5 : 2;
        }
        NavigableSet<Long> round = new TreeSet<>();
        for (long time : heights.keySet()) {
            round.add(Math.floorDiv(time, step) * step);
            round.add(Math.ceilDiv(time, step) * step);
        }
        List<Long> ticks = new ArrayList<>();
        for (long time : round.subSet(heights.firstKey(), true, heights.lastKey(), true)) {
            if (ticks.isEmpty() || at(time) - at(ticks.getLast()) >= CAPTION_HEIGHT) {
                ticks.add(time);
            }
        }
        return ticks;
    }
}
