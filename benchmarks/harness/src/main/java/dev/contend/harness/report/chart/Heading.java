package dev.contend.harness.report.chart;

import dev.contend.harness.report.chart.Chart.Kind;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** What a chart is called. */
record Heading(String name, Kind kind, String title) {
    /** Deals items out in their order to as few charts as can hold them, about equally. */
    <T> List<Chart> deal(List<T> items, int most, BiFunction<Heading, List<T>, Chart> describe) {
        int parts = Math.ceilDiv(items.size(), most);
        return describeEach(
                IntStream.range(0, parts)
                        .mapToObj(part -> items.subList(
                                Math.ceilDiv(part * items.size(), parts),
                                Math.ceilDiv((part + 1) * items.size(), parts)))
                        .toList(),
                describe);
    }

    <T> List<Chart> describeEach(List<List<T>> parts, BiFunction<Heading, List<T>, Chart> describe) {
        return IntStream.rangeClosed(1, parts.size())
                .mapToObj(part ->
                        marked(describe.apply(numbered(part, parts.size()), parts.get(part - 1)), part, parts.size()))
                .toList();
    }

    /** So that the page can join the parts again, and split only what its filters keep. */
    private Chart marked(Chart chart, int part, int parts) {
        if (parts > 1) {
            chart.option().put("whole", title).put("part", part);
        }
        return chart;
    }

    private Heading numbered(int part, int parts) {
        return parts == 1
                ? this
                : new Heading(part == 1 ? name : name + "_" + part, kind, title + " (" + part + " of " + parts + ")");
    }
}
