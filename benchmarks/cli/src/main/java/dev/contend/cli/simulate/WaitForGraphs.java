package dev.contend.cli.simulate;

import dev.contend.simulation.deadlock.FalseDeadlock;
import dev.contend.simulation.deadlock.WaitForEdge;
import java.util.List;
import java.util.stream.Stream;

/** A false deadlock as two wait-for graphs side by side: what the detector believed, and what was true. */
final class WaitForGraphs {
    private static final double WIDTH = 290;
    private static final double NODE = 13;

    /** How far an edge bows out, so that two between the same nodes stay apart. */
    private static final double BOW = 22;

    private final Svg page;
    private final List<Integer> nodes;
    private final double radius;

    private WaitForGraphs(Svg page, FalseDeadlock deadlock) {
        this.page = page;
        nodes = Stream.concat(deadlock.believed().stream(), deadlock.truth().stream())
                .flatMap(wait -> Stream.of(wait.waiter(), wait.holder()))
                .distinct()
                .toList();
        radius = Math.clamp(9.0 * nodes.size(), 50, WIDTH / 2 - 2 * NODE);
    }

    static String words(List<WaitForEdge> waits) {
        return waits.isEmpty()
                ? "none"
                : SimulationPhrases.abridged(waits.stream()
                        .map(wait -> wait.waiter() + "→" + wait.holder())
                        .toList());
    }

    /** Returns how far down they reach. */
    static double draw(Svg page, double left, double top, FalseDeadlock deadlock, String whose, String when) {
        var graphs = new WaitForGraphs(page, deadlock);
        double reach = (graphs.nodes.size() > 2 ? graphs.radius : BOW) + NODE;
        double middle = top + 20 + reach;
        page.text(left + WIDTH / 2, top + 10, whose + " graph at " + when + ": a false cycle")
                .set("text-anchor", "middle")
                .set("font-weight", "bold")
                .set("fill", SpaceTimeDiagram.ALARM);
        page.text(left + 1.5 * WIDTH, top + 10, "The true graph at " + when)
                .set("text-anchor", "middle")
                .set("font-weight", "bold");
        graphs.draw(left + WIDTH / 2, middle, deadlock.believed(), deadlock.truth());
        graphs.draw(left + 1.5 * WIDTH, middle, deadlock.truth(), deadlock.truth());
        page.text(left + WIDTH, middle + reach + 14, "An arrow means 'waits for'. A dashed one was gone by then.")
                .set("text-anchor", "middle")
                .set("fill", SpaceTimeDiagram.FAINT);
        return middle + reach + 20;
    }

    private void draw(double x, double y, List<WaitForEdge> waits, List<WaitForEdge> truth) {
        Svg graph = page.add("g").set("class", "wait-for").set("transform", Svg.placed(x, y, 0));
        graph.add("title").content(words(waits));
        waits.forEach(wait -> edge(graph, wait, truth.contains(wait)));
        for (int node : nodes) {
            graph.add("circle")
                    .set("cx", x(node))
                    .set("cy", y(node))
                    .set("r", NODE)
                    .set("fill", "white")
                    .set("stroke", SpaceTimeDiagram.INK);
            graph.text(x(node), y(node) + 4, Integer.toString(node)).set("text-anchor", "middle");
        }
    }

    private void edge(Svg graph, WaitForEdge wait, boolean real) {
        double x1 = x(wait.waiter());
        double y1 = y(wait.waiter());
        double x2 = x(wait.holder());
        double y2 = y(wait.holder());
        double along = StrictMath.atan2(y2 - y1, x2 - x1);
        double bendX = (x1 + x2) / 2 + 2 * BOW * StrictMath.sin(along);
        double bendY = (y1 + y2) / 2 - 2 * BOW * StrictMath.cos(along);
        double arrival = StrictMath.atan2(y2 - bendY, x2 - bendX);
        double tipX = x2 - (NODE + 1) * StrictMath.cos(arrival);
        double tipY = y2 - (NODE + 1) * StrictMath.sin(arrival);
        String colour = real ? SpaceTimeDiagram.INK : SpaceTimeDiagram.ALARM;
        graph.add("path")
                .set(
                        "d",
                        "M" + Svg.number(x1) + " " + Svg.number(y1) + "Q" + Svg.number(bendX) + " " + Svg.number(bendY)
                                + " " + Svg.number(tipX) + " " + Svg.number(tipY))
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", 1.5)
                .set("stroke-dasharray", real ? "none" : "5 3");
        graph.arrowhead(tipX, tipY, arrival, colour);
    }

    private double x(int node) {
        return -radius * StrictMath.cos(2 * Math.PI * nodes.indexOf(node) / nodes.size());
    }

    private double y(int node) {
        return -radius * StrictMath.sin(2 * Math.PI * nodes.indexOf(node) / nodes.size());
    }
}
