package dev.contend.cli.simulate;

import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Messages against nodes, for a slide. Both axes are linear, since on logarithmic ones every power of N is a straight line.
 * The curves that this flattens get a second panel. The harness's charts cannot put ticks at chosen values, so this draws its own.
 */
final class MessagePlot {
    private static final double WIDTH = 1280;
    private static final double TOP = 110;
    private static final double BOTTOM = 520;
    private static final double MARGIN = 70;
    private static final double LINE = 25;
    private static final int LEGEND_COLUMNS = 3;

    /** A curve that stays within this share of the highest is drawn again, enlarged. */
    private static final double FLAT = 0.35;

    private final Svg page = new Svg("svg").set("xmlns", "http://www.w3.org/2000/svg");
    private final List<MessageCurve> curves;
    private final List<Integer> sizes;

    private MessagePlot(List<MessageCurve> curves, List<Integer> sizes) {
        this.curves = curves.stream()
                .sorted(Comparator.comparingDouble(MessageCurve::most).reversed())
                .toList();
        this.sizes = sizes;
    }

    static String draw(String title, List<MessageCurve> curves, List<Integer> sizes) {
        return new MessagePlot(curves, sizes).draw(title);
    }

    private String draw(String title) {
        page.add("title").content(title);
        page.add("rect").set("width", "100%").set("height", "100%").set("fill", "white");
        page.text(MARGIN, 48, title).set("font-size", 28).set("font-weight", "bold");
        List<MessageCurve> flat = curves.stream()
                .filter(curve -> curve.most() < FLAT * curves.getFirst().most())
                .toList();
        if (flat.isEmpty()) {
            panel("", curves, MARGIN, WIDTH - MARGIN / 2);
        } else {
            panel("All", curves, MARGIN, WIDTH / 2 - MARGIN / 2);
            panel("The lower ones, enlarged", flat, WIDTH / 2 + MARGIN, WIDTH - MARGIN / 2);
        }
        double y = legend(BOTTOM + 82);
        page.text(
                        MARGIN,
                        y,
                        "Points are counted, and solid lines follow the formulas. "
                                + String.join(" ", MessageCurve.glossary(curves)))
                .set("font-size", 15)
                .set("fill", SpaceTimeDiagram.FAINT);
        double height = Math.max(WIDTH * 9 / 16, y + LINE);
        return page.set("width", WIDTH)
                .set("height", height)
                .set("viewBox", "0 0 " + Svg.number(WIDTH) + " " + Svg.number(height))
                .set("font-family", "sans-serif")
                .set("font-size", 17)
                .set("fill", SpaceTimeDiagram.INK)
                .document();
    }

    private void panel(String heading, List<MessageCurve> shown, double left, double right) {
        double step = step(shown.getFirst().most());
        int steps = Math.max((int) Math.ceil(shown.getFirst().most() / step), 1);
        DoubleUnaryOperator x = nodes -> left + (right - left) * nodes / sizes.getLast();
        DoubleUnaryOperator y = messages -> BOTTOM - (BOTTOM - TOP) * messages / (steps * step);
        page.text(left, TOP - 18, heading).set("font-weight", "bold");
        for (int tick = 0; tick <= steps; tick++) {
            double at = y.applyAsDouble(tick * step);
            page.line(left, at, right, at, tick == 0 ? SpaceTimeDiagram.INK : "#e2e2e2");
            page.text(left - 8, at + 6, SimulationPhrases.number(tick * step)).set("text-anchor", "end");
        }
        double labelled = Double.NEGATIVE_INFINITY;
        for (int nodes : sizes) {
            double at = x.applyAsDouble(nodes);
            page.line(at, BOTTOM, at, BOTTOM + 6, SpaceTimeDiagram.INK);
            if (at - labelled >= 10.0 * Integer.toString(nodes).length() + 4) {
                page.text(at, BOTTOM + 24, Integer.toString(nodes))
                        .set("text-anchor", "middle")
                        .set("class", "nodes");
                labelled = at;
            }
        }
        page.text((left + right) / 2, BOTTOM + 48, "nodes, N").set("text-anchor", "middle");
        for (MessageCurve curve : shown) {
            SortedMap<Integer, Double> line = curve.expected().isEmpty() ? curve.counted() : curve.expected();
            stroke(page.add("polyline"), curve)
                    .set("fill", "none")
                    .set(
                            "points",
                            line.entrySet().stream()
                                    .map(point -> Svg.number(x.applyAsDouble(point.getKey())) + ","
                                            + Svg.number(y.applyAsDouble(point.getValue())))
                                    .collect(Collectors.joining(" ")));
            curve.counted()
                    .forEach((nodes, messages) -> marker(curve, x.applyAsDouble(nodes), y.applyAsDouble(messages)));
        }
    }

    /** 1, 2 or 5 times a power of ten, such that six of them reach the top. */
    private static double step(double most) {
        double least = Math.max(most, 1) / 6;
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(least)));
        return DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElseThrow();
    }

    /** Returns where the next line of text goes. */
    private double legend(double top) {
        int rows = Math.ceilDiv(curves.size(), LEGEND_COLUMNS);
        for (int index = 0; index < curves.size(); index++) {
            MessageCurve curve = curves.get(index);
            int column = index / rows;
            double x = MARGIN + column * (WIDTH - 2 * MARGIN) / LEGEND_COLUMNS;
            double y = top + index % rows * LINE;
            stroke(page.line(x, y - 6, x + 34, y - 6, colour(curve)), curve);
            marker(curve, x + 17, y - 6);
            page.text(x + 42, y, curve.name() + (curve.formula().isEmpty() ? "" : ": " + curve.formula()));
        }
        return top + rows * LINE + 10;
    }

    private Svg stroke(Svg line, MessageCurve curve) {
        return line.set("stroke", colour(curve))
                .set("stroke-width", 2.5)
                .set("stroke-dasharray", curve.expected().isEmpty() ? "3 5" : "none");
    }

    /** A polygon of three to six corners, for those who cannot tell the colours apart. */
    private void marker(MessageCurve curve, double x, double y) {
        int index = curves.indexOf(curve);
        int corners = 3 + index % 4;
        page.add("polygon")
                .set("stroke", colour(curve))
                .set("stroke-width", 2)
                .set("fill", index / 4 % 2 == 0 ? colour(curve) : "white")
                .set(
                        "points",
                        IntStream.range(0, corners)
                                .mapToDouble(corner -> 2 * Math.PI * corner / corners)
                                .mapToObj(angle -> Svg.number(x + 6 * StrictMath.sin(angle)) + ","
                                        + Svg.number(y - 6 * StrictMath.cos(angle)))
                                .collect(Collectors.joining(" ")));
    }

    private String colour(MessageCurve curve) {
        return Arrows.COLOURS.get(curves.indexOf(curve) % Arrows.COLOURS.size());
    }
}
