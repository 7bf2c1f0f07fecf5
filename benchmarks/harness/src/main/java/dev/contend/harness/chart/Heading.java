package dev.contend.harness.chart;

import dev.contend.harness.chart.Chart.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** What a chart is called. */
record Heading(String name, Kind kind, String title) {
    /** Deals items out in their order to as few charts as can hold them, about equally. */
    <T> List<Chart> deal(List<T> items, int most, BiFunction<Heading, List<T>, Chart> describe) {
        int parts = Math.ceilDiv(items.size(), most);
        var charts = new ArrayList<Chart>();
        for (int part = 1; part <= parts; part++) {
            var heading = parts == 1
                    ? this
                    : new Heading(
                            part == 1 ? name : name + "_" + part, kind, title + " (" + part + " of " + parts + ")");
            int from = Math.ceilDiv((part - 1) * items.size(), parts);
            charts.add(describe.apply(heading, items.subList(from, Math.ceilDiv(part * items.size(), parts))));
        }
        return charts;
    }
}
