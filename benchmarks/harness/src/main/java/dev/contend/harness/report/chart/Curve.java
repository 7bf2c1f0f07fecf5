package dev.contend.harness.report.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** One contender's entries by a count, such as that of the threads. It has at least one. */
record Curve(NavigableMap<Integer, ChartPoint> points) {
    /** As many as there are colours, and as a reader can follow. */
    static final int MOST_IN_A_CHART = 8;

    /** Those that go furthest come first, and of these the best there. None unless one has two points. */
    static List<Curve> along(ToIntFunction<ChartPoint> count, List<ChartPoint> entries) {
        var byName = new LinkedHashMap<String, Curve>();
        for (ChartPoint point : entries) {
            int position = count.applyAsInt(point);
            if (position > 0) {
                byName.computeIfAbsent(point.name(), _ -> new Curve(new TreeMap<>()))
                        .points()
                        .put(position, point);
            }
        }
        if (byName.values().stream().noneMatch(Curve::isLine)) {
            return List.of();
        }
        return byName.values().stream()
                // Another method of the class need not be a rival.
                .filter(curve -> curve.isLine() || curve.last().isContender())
                .sorted(Comparator.comparingInt((Curve curve) -> -curve.points().lastKey())
                        .thenComparing(Curve::last, ChartPoint.BEST_FIRST))
                .toList();
    }

    /** As few groups as fit a chart each, cut at the widest gaps, so that rivals stay together and the slow flatten nobody. */
    static List<List<Curve>> leagues(List<Curve> ranked) {
        var leagues = new ArrayList<List<Curve>>();
        int from = 0;
        for (int later = Math.ceilDiv(ranked.size(), MOST_IN_A_CHART) - 1; later > 0; later--) {
            int cut = IntStream.rangeClosed(ranked.size() - later * MOST_IN_A_CHART, from + MOST_IN_A_CHART)
                    .boxed()
                    .max(Comparator.comparingDouble(
                            at -> Math.abs(Math.log(ranked.get(at - 1).last().value()
                                    / ranked.get(at).last().value()))))
                    .orElseThrow();
            leagues.add(ranked.subList(from, cut));
            from = cut;
        }
        leagues.add(ranked.subList(from, ranked.size()));
        return leagues;
    }

    static List<ChartPoint> entries(List<Curve> curves) {
        return curves.stream()
                .flatMap(curve -> curve.points().values().stream())
                .toList();
    }

    boolean isLine() {
        return points.size() > 1;
    }

    ChartPoint first() {
        return points.firstEntry().getValue();
    }

    ChartPoint last() {
        return points.lastEntry().getValue();
    }
}
