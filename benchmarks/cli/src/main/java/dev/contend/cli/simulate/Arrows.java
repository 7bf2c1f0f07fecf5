package dev.contend.cli.simulate;

import dev.contend.simulation.Observer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Draws a space-time diagram's messages, each with its label wherever along it there is room. */
final class Arrows {
    /** A generous mean for the labels' font. */
    static final double LETTER_WIDTH = 6.4;

    /** Dark enough for small text on white. */
    static final List<String> COLOURS = List.of(
            "#0067a5", "#c75400", "#7a3fa0", "#00806b", "#b0306e", "#6b6b00", "#7a4a2b", "#333333", "#4455ee",
            "#2e7d00");

    private static final List<Double> PLACES = List.of(0.5, 0.65, 0.35, 0.78, 0.22, 0.58, 0.42, 0.88, 0.12);
    private static final double CELL = 6;

    /** A message that is dropped on the way stops this far before its receiver. */
    private static final double SHORT_OF = 30;

    private record Cell(long column, long row) {}

    private final List<String> types;
    private final DiagramSubject subject;
    private final Set<Cell> written = new HashSet<>();
    private final List<Consumer<Svg>> unlabelled = new ArrayList<>();

    Arrows(List<String> types, DiagramSubject subject) {
        this.types = types;
        this.subject = subject;
    }

    String colour(String type) {
        return COLOURS.get(types.indexOf(type) % COLOURS.size());
    }

    /** Keeps labels off a text that starts here. */
    void avoid(double x, double y, String words) {
        double half = LETTER_WIDTH * words.length() / 2;
        written.addAll(cells(x + half, y, 0, half));
    }

    /** Draws the labels, once all the arrowheads that they must not hide are known. */
    void label(Svg labels) {
        unlabelled.forEach(place -> place.accept(labels));
    }

    void draw(Svg shafts, DiagramItem.Arrow arrow, double x1, double y1, double x2, double y2) {
        String colour = colour(arrow.message().type());
        String words = Captions.message(arrow.message());
        boolean dropped = arrow.fate() == Observer.Fate.LOST || arrow.fate() == Observer.Fate.CUT_OFF;
        double length = StrictMath.hypot(x2 - x1, y2 - y1);
        double reach = 1 - Math.min((dropped ? SHORT_OF : 4) / length, 0.5);
        double x = x1 + reach * (x2 - x1);
        double y = y1 + reach * (y2 - y1);
        Svg group = shafts.add("g").set("class", "message");
        group.add("title")
                .content(words + ": " + subject.time(arrow.sent()) + " to "
                        + subject.time(arrow.time())
                        + (arrow.mishap().isEmpty() ? "" : ", " + arrow.mishap()));
        Svg shaft = group.line(x1, y1, x, y, colour).set("stroke-width", 1.2);
        if (arrow.fate() != Observer.Fate.DELIVERED) {
            shaft.set("stroke-dasharray", "5 3");
        }
        if (dropped || arrow.fate() == Observer.Fate.RECEIVER_DEAD) {
            group.cross(x, y, SpaceTimeDiagram.ALARM);
        } else if (arrow.fate() == Observer.Fate.DELIVERED) {
            group.arrowhead(x, y, StrictMath.atan2(y2 - y1, x2 - x1), colour);
        }
        written.addAll(cells(x, y, 0, 3));
        unlabelled.add(labels -> label(labels, words, colour, x1, y1, x, y));
    }

    /** In a crowd some go without, and their colour still gives the type. */
    private void label(Svg labels, String words, String colour, double x1, double y1, double x2, double y2) {
        double angle = StrictMath.atan((y2 - y1) / (x2 - x1));
        double half = LETTER_WIDTH * words.length() / 2;
        double length = StrictMath.hypot(x2 - x1, y2 - y1);
        for (int attempt = 0; attempt < 2 * PLACES.size(); attempt++) {
            double place = PLACES.get(attempt % PLACES.size());
            double above = attempt < PLACES.size() ? 6 : -8;
            double x = x1 + place * (x2 - x1) + above * StrictMath.sin(angle);
            double y = y1 + place * (y2 - y1) - above * StrictMath.cos(angle);
            boolean fits = place == 0.5 || Math.min(place, 1 - place) * length > half;
            if (fits && Collections.disjoint(written, cells(x, y, angle, half))) {
                written.addAll(cells(x, y, angle, half));
                labels.label(0, 3, words).set("fill", colour).set("transform", Svg.placed(x, y, angle));
                return;
            }
        }
    }

    private static Set<Cell> cells(double x, double y, double angle, double half) {
        double cos = StrictMath.cos(angle);
        double sin = StrictMath.sin(angle);
        Set<Cell> cells = new HashSet<>();
        for (int along = (int) -half; along <= half; along += 3) {
            for (int across = -3; across <= 3; across += 3) {
                cells.add(new Cell(
                        Math.round((x + along * cos - across * sin) / CELL),
                        Math.round((y + along * sin + across * cos) / CELL)));
            }
        }
        return cells;
    }
}
