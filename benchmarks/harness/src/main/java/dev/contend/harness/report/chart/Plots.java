package dev.contend.harness.report.chart;

import dev.contend.harness.report.chart.Chart.Kind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

/** Charts as SVG files. */
public final class Plots {
    /** Drawing takes time for each. The page has all the charts, and saves any of them. */
    public static final int MOST_FILES = 500;

    /** Each renderer first loads ECharts, which takes as long as a dozen charts. */
    private static final int WORTH_A_RENDERER = 30;

    /** Charts that sum up several cases go first. */
    private static final List<Kind> PRIORITY = List.of(
            Kind.CHANGES,
            Kind.TREND,
            Kind.MESSAGES,
            Kind.THREADS,
            Kind.SCORES,
            Kind.CORES,
            Kind.SPEED_UP,
            Kind.LATENCY,
            Kind.INDEX);

    private Plots() {}

    /** The text of each file by its name, which ends in {@code .svg}. There are {@link #MOST_FILES} at most. */
    public static Map<String, String> render(List<Chart> charts) {
        List<Chart> chosen = choose(charts, MOST_FILES);
        int renderers =
                Math.min(Runtime.getRuntime().availableProcessors(), Math.ceilDiv(chosen.size(), WORTH_A_RENDERER));
        var texts = new String[chosen.size()];
        IntStream.range(0, renderers).parallel().forEach(first -> {
            try (var renderer = new SvgRenderer()) {
                for (int at = first; at < texts.length; at += renderers) {
                    texts[at] = renderer.render(chosen.get(at));
                }
            }
        });
        var files = new LinkedHashMap<String, String>();
        for (int at = 0; at < texts.length; at++) {
            files.put(chosen.get(at).name() + ".svg", texts[at]);
        }
        return files;
    }

    static List<Chart> choose(List<Chart> charts, int most) {
        return charts.stream()
                .sorted(Comparator.comparingInt(chart -> PRIORITY.indexOf(chart.kind())))
                .limit(most)
                .toList();
    }

    /** Draws charts with ECharts on Rhino, which needs no display and no fonts. Only the thread that made it may use it. */
    private static final class SvgRenderer implements AutoCloseable {
        private final Context context = Context.enter();
        private final Scriptable scope;
        private final Function draw;

        SvgRenderer() {
            try {
                // Compiling the library to bytecode takes longer than it saves.
                context.setInterpretedMode(true);
                scope = context.initSafeStandardObjects();
                context.evaluateString(scope, ChartScript.resource(getClass(), "draw-svg.js"), "draw-svg.js", 1, null);
                context.evaluateString(scope, ChartScript.library(), "echarts.js", 1, null);
                context.evaluateString(scope, ChartScript.own(), "chart.js", 1, null);
                draw = (Function) scope.get("drawSvg", scope);
            } catch (RuntimeException e) {
                context.close();
                throw e;
            }
        }

        String render(Chart chart) {
            Object[] arguments = {chart.option().toString(), chart.title(), chart.caption(), chart.width()};
            return Context.toString(draw.call(context, scope, scope, arguments)) + "\n";
        }

        @Override
        public void close() {
            context.close();
        }
    }
}
