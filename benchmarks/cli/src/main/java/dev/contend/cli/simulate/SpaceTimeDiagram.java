package dev.contend.cli.simulate;

import dev.contend.protocol.Message;
import dev.contend.simulation.Fault;
import dev.contend.simulation.Observer;
import dev.contend.simulation.deadlock.FalseDeadlock;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A line for each node, with time running down the page and messages slanting between the lines. */
final class SpaceTimeDiagram {
    static final String ALARM = "#c8102e";

    static final String INK = "#222222";
    static final String FAINT = "#666666";
    private static final double MARGIN = 16;
    private static final double AXIS = 80;

    /** The first lane's captions go to its left, where no arrow is. */
    private static final double FIRST_LANE = 200;

    private static final double LANE = 200;
    private static final double LINE = 17;
    private static final double BAR = 8;

    /** Between the names of the nodes and time 0. */
    private static final double HEAD_ROOM = 30;

    private final Diagram diagram;
    private final Lanes lanes;
    private final Arrows arrows;
    private final double width;
    private final Svg page = new Svg("svg").set("xmlns", "http://www.w3.org/2000/svg");

    /** How far down the text above or below the drawing has got. */
    private double pen = MARGIN;

    private SpaceTimeDiagram(Diagram diagram) {
        this.diagram = diagram;
        lanes = diagram.lanes();
        arrows = new Arrows(
                Stream.concat(
                                diagram.subject().types().stream(),
                                diagram.arrows().stream()
                                        .map(arrow -> arrow.message().type()))
                        .distinct()
                        .sorted()
                        .toList(),
                diagram.subject());
        width = Math.max(620, x(lanes.count()) + 3 * MARGIN);
    }

    static String draw(Diagram diagram) {
        return new SpaceTimeDiagram(diagram).draw();
    }

    private String draw() {
        DiagramSubject subject = diagram.subject();
        page.add("title").content(subject.title());
        page.add("rect").set("width", "100%").set("height", "100%").set("fill", "white");
        page.text(MARGIN, pen += LINE, subject.title()).set("font-size", 16).set("font-weight", "bold");
        pen += 4;
        write(subject.setting(), FAINT);
        subject.summary().forEach(line -> write(line, line.startsWith("Violation") ? ALARM : INK));
        diagram.firstFalseDeadlock()
                .ifPresent(mark -> pen = WaitForGraphs.draw(
                        page,
                        MARGIN,
                        pen + LINE,
                        (FalseDeadlock) mark.event(),
                        (lanes.hasCoordinator() ? "The coordinator's" : "Node " + mark.node() + "'s"),
                        subject.time(mark.time())));
        legend();
        pen += 2 * LINE;
        names(pen);
        drawing(new TimeAxis(diagram, pen + HEAD_ROOM));
        diagram.omissions().forEach(line -> write(line, INK));
        if (!subject.inSteps()) {
            write("Time stretches where captions need room, and shrinks where nothing happens.", FAINT);
        }
        write(subject.replay(), FAINT);
        double height = pen + MARGIN;
        return page.set("width", width)
                .set("height", height)
                .set("viewBox", "0 0 " + Svg.number(width) + " " + Svg.number(height))
                .set("font-family", "sans-serif")
                .set("font-size", 11)
                .set("fill", INK)
                .document();
    }

    private static double x(int lane) {
        return FIRST_LANE + lane * LANE;
    }

    private void write(String words, String colour) {
        for (String line : Captions.wrap(words, (int) ((width - 2 * MARGIN) / Arrows.LETTER_WIDTH))) {
            page.text(MARGIN, pen += LINE, line).set("fill", colour);
        }
    }

    private void legend() {
        Map<String, BiConsumer<Double, Double>> keys = new LinkedHashMap<>();
        diagram.arrows().stream()
                .map(DiagramItem.Arrow::message)
                .sorted(Comparator.comparing(Message::type))
                .forEach(message -> keys.put(
                        Captions.form(message), (x, y) -> page.box(x, y - 1, 18, 2, arrows.colour(message.type()))));
        for (DiagramItem.Arrow arrow : diagram.arrows()) {
            if (arrow.fate() == Observer.Fate.IN_FLIGHT) {
                keys.put(
                        arrow.mishap(),
                        (x, y) -> page.line(x, y, x + 18, y, INK).set("stroke-dasharray", "5 3"));
            } else if (arrow.fate() != Observer.Fate.DELIVERED) {
                keys.put("not delivered", (x, y) -> page.cross(x + 10, y, ALARM));
            }
        }
        diagram.stretches().stream()
                .map(Diagram.Stretch::phase)
                .sorted()
                .forEach(phase -> keys.put(phase.legend, (x, y) -> page.box(x + 6, y - 6, BAR, 12, phase.colour)));
        double x = width;
        pen += 6;
        for (var key : keys.entrySet()) {
            double needed = 44 + Arrows.LETTER_WIDTH * key.getKey().length();
            if (x + needed > width) {
                x = MARGIN;
                pen += LINE;
            }
            key.getValue().accept(x, pen - 4);
            page.text(x + 22, pen, key.getKey());
            x += needed;
        }
    }

    private void names(double y) {
        for (int lane = 0; lane < lanes.count(); lane++) {
            page.text(x(lane), y, lanes.name(lane))
                    .set("text-anchor", "middle")
                    .set("font-size", 13)
                    .set("font-weight", "bold");
        }
    }

    private void drawing(TimeAxis axis) {
        Svg ground = page.add("g");
        Svg shafts = page.add("g");
        Svg labels = page.add("g").set("font-size", 10).set("text-anchor", "middle");
        double top = axis.at(diagram.from());
        double bottom = Math.max(captions(axis), axis.bottom()) + LINE;
        for (long tick : axis.ticks()) {
            double y = axis.at(tick);
            ground.line(AXIS, y, width - MARGIN, y, "#ececec");
            ground.text(AXIS - 6, y + 4, diagram.subject().time(tick))
                    .set("text-anchor", "end")
                    .set("fill", FAINT);
        }
        for (int lane = 0; lane < lanes.count(); lane++) {
            ground.line(x(lane), pen + 8, x(lane), bottom, FAINT);
        }
        for (Diagram.Stretch stretch : diagram.stretches()) {
            double start = axis.at(stretch.from());
            double end = stretch.until() == Fault.NEVER ? bottom : axis.at(stretch.until());
            ground.box(x(stretch.lane()) - BAR / 2, start, BAR, Math.max(end - start, 2), stretch.phase().colour);
        }
        Map<List<Number>, Integer> drawn = new HashMap<>();
        for (DiagramItem.Arrow arrow : diagram.arrows()) {
            // Messages that leave and arrive together would hide each other.
            int earlier =
                    drawn.merge(List.of(arrow.from(), arrow.to(), arrow.sent(), arrow.time()), 1, Integer::sum) - 1;
            double shift = 3.0 * Math.min(earlier, 3);
            // One that was sent before the diagram begins comes in over the top edge.
            double gone = (double) Math.max(diagram.from() - arrow.sent(), 0)
                    / (double) Math.max(arrow.time() - arrow.sent(), 1);
            double x1 = x(arrow.from()) + Math.min(gone, 0.9) * (x(arrow.to()) - x(arrow.from()));
            double y1 = gone > 0 ? top : axis.at(arrow.sent());
            arrows.draw(shafts, arrow, x1, y1 + shift, x(arrow.to()), axis.at(arrow.time()) + shift);
        }
        arrows.label(labels);
        pen = bottom + LINE;
        names(pen);
        pen += LINE;
    }

    /** Returns how far down they reach. */
    private double captions(TimeAxis axis) {
        double[] taken = new double[lanes.count() + 1];
        for (DiagramItem item : diagram.items()) {
            double y = axis.at(item.time());
            if (item instanceof DiagramItem.Mark mark
                    && !Captions.event(mark.event()).isEmpty()) {
                double at = Math.max(y, taken[mark.lane()]);
                taken[mark.lane()] = at + TimeAxis.CAPTION_HEIGHT;
                boolean trouble = Captions.isTrouble(mark.event());
                String colour = trouble ? ALARM : INK;
                page.add("circle")
                        .set("cx", x(mark.lane()))
                        .set("cy", y)
                        .set("r", trouble ? 4 : 2.5)
                        .set("fill", colour);
                String words = Captions.event(mark.event());
                if (mark.lane() == 0 && Arrows.LETTER_WIDTH * words.length() < FIRST_LANE - AXIS + BAR) {
                    caption(FIRST_LANE - BAR, at, words, trouble).set("text-anchor", "end");
                } else {
                    arrows.avoid(x(mark.lane()) + BAR, at, words);
                    caption(x(mark.lane()) + BAR, at, words, trouble);
                }
            } else if (item instanceof DiagramItem.Banner banner) {
                double at = Math.max(y, taken[lanes.count()]);
                taken[lanes.count()] = at + TimeAxis.CAPTION_HEIGHT;
                page.line(AXIS, y, width - MARGIN, y, banner.alarm() ? ALARM : INK)
                        .set("stroke-dasharray", "8 4");
                caption(width - MARGIN, at - TimeAxis.CAPTION_HEIGHT, banner.text(), banner.alarm())
                        .set("text-anchor", "end");
            }
        }
        return Arrays.stream(taken).max().orElseThrow();
    }

    private Svg caption(double x, double y, String words, boolean alarm) {
        Svg label = page.label(x, y + 4, words);
        return alarm ? label.set("fill", ALARM).set("font-weight", "bold") : label;
    }
}
