package dev.contend.harness.chart;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

/** Draws charts with ECharts on Rhino, which needs no display and no fonts. Only the thread that made it may use it. */
final class SvgRenderer implements AutoCloseable {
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
