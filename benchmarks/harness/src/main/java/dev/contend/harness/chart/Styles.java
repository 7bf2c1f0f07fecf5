package dev.contend.harness.chart;

import dev.contend.harness.report.Names;
import dev.contend.harness.result.Results;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each contender of a run its own look, the same in every chart. */
public final class Styles {
    public record Style(String colour, String darkColour, String marker, String line) {}

    /** Okabe and Ito's palette for the colour-blind, less its yellow, which is too faint on white. */
    private static final List<String> COLOURS =
            List.of("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000");

    /** Their number shares no factor with that of the colours, so 42 contenders pass before a pair repeats. */
    private static final List<String> MARKERS = List.of(
            "circle", "rect", "triangle", "diamond", "path://M0 0H2L1 2Z", "path://M1 0H2V1H3V2H2V3H1V2H0V1H1Z");

    private static final List<String> LINES = List.of("solid", "dashed", "dotted");

    /** For a benchmark that has no contenders. */
    static final Style PLAIN = new Style("#555555", "#aaaaaa", "circle", "solid");

    private final Map<String, Style> styles = new HashMap<>();

    Styles(List<String> contenders) {
        contenders.forEach(contender -> styles.putIfAbsent(contender, numbered(styles.size())));
    }

    public static Styles of(Results results) {
        var names = new Names(results);
        return new Styles(results.all().stream()
                .filter(names::isContender)
                .map(names::contender)
                .toList());
    }

    /** By the name that {@link Names#contender} gives. */
    public Style of(String contender) {
        return styles.getOrDefault(contender, PLAIN);
    }

    private static Style numbered(int index) {
        return new Style(
                COLOURS.get(index % COLOURS.size()),
                COLOURS.get(index % COLOURS.size()),
                MARKERS.get(index % MARKERS.size()),
                LINES.get(index / COLOURS.size() % LINES.size()));
    }
}
