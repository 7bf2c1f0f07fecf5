package dev.contend.harness.report.chart;

import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.text.DisplayNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each contender of a run its own look, the same in every chart. */
public final class Styles {
    /** The marker is a symbol of ECharts, and the line one of its types of line. */
    public record Style(String colour, String darkColour, String marker, String line) {}

    /**
     * Okabe and Ito's palette for the colour-blind, on a light and on a dark ground. Its yellow is too faint on white, and
     * gives way there to Paul Tol's wine.
     */
    private static final List<String> COLOURS =
            List.of("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#882255");

    private static final List<String> DARK_COLOURS =
            List.of("#3A8AE0", "#E8701A", "#14B588", "#D98AB5", "#E6AC30", "#98D8F8", "#FFFFFF", "#F5F070");

    private static final List<String> MARKERS = List.of(
            "circle",
            "rect",
            "triangle",
            "diamond",
            "path://M0 0H2L1 2Z",
            "path://M1 0H2V1H3V2H2V3H1V2H0V1H1Z",
            "path://M1 0L2 1L3 0L4 1L3 2L4 3L3 4L2 3L1 4L0 3L1 2L0 1Z",
            "path://M0 0L2 1L0 2Z",
            "path://M2 0V2L0 1Z",
            "path://M0 0H2L0 2H2Z",
            "path://M0 0V2L2 0V2Z");

    private static final List<String> LINES = List.of("solid", "dashed", "dotted");

    /** For what is no contender. */
    static final Style PLAIN = new Style("#555555", "#BBBBBB", "circle", "solid");

    private final Map<String, Style> styles = new HashMap<>();

    private Styles() {}

    /** Contenders that can meet in a chart share no pair of colour and marker, up to 88 of them, and seldom either. */
    public static Styles of(Results results) {
        var names = new DisplayNames(results);
        var everyone = new Crowd(1);
        var crowds = new HashMap<Object, Crowd>();
        var met = new LinkedHashMap<String, Set<Crowd>>();
        for (Result result : results.all()) {
            Set<Crowd> own = met.computeIfAbsent(names.contender(result), _ -> new HashSet<>(Set.of(everyone)));
            ResultKey key = result.key();
            if (names.isContender(result)) {
                own.add(crowds.computeIfAbsent(key.benchmark(), _ -> new Crowd(100)));
                own.add(crowds.computeIfAbsent(key.without(results.versus()), _ -> new Crowd(100)));
            } else {
                own.add(crowds.computeIfAbsent(ChartPoint.className(key), _ -> new Crowd(100)));
            }
        }
        var chosen = new Styles();
        met.forEach((name, own) -> chosen.styles.put(name, leastAlike(own, everyone)));
        return chosen;
    }

    /** By the name that {@link DisplayNames#contender} gives. */
    public Style of(String contender) {
        return styles.getOrDefault(contender, PLAIN);
    }

    private static Style leastAlike(Set<Crowd> crowds, Crowd everyone) {
        int best = 0;
        long least = Long.MAX_VALUE;
        for (int look = 0; look < Crowd.LOOKS; look++) {
            long likeness = 0;
            for (Crowd crowd : crowds) {
                likeness += crowd.likeness(look, crowd.equals(everyone) ? 0 : 1L << 40);
            }
            if (likeness < least) {
                least = likeness;
                best = look;
            }
        }
        int colour = best % COLOURS.size();
        int namesakes = 0;
        for (Crowd crowd : crowds) {
            namesakes = Math.max(namesakes, crowd.equals(everyone) ? 0 : crowd.colours[colour]);
            crowd.add(best);
        }
        return new Style(
                COLOURS.get(colour),
                DARK_COLOURS.get(colour),
                MARKERS.get(best % MARKERS.size()),
                LINES.get(namesakes % LINES.size()));
    }

    /** The looks that some contenders have taken. */
    private static final class Crowd {
        /** The two sizes share no factor, so the remainders of a look give every pair. */
        static final int LOOKS = COLOURS.size() * MARKERS.size();

        final int[] colours = new int[COLOURS.size()];
        private final int[] markers = new int[MARKERS.size()];
        private final int[] looks = new int[LOOKS];
        private final long weight;

        Crowd(long weight) {
            this.weight = weight;
        }

        void add(int look) {
            colours[look % colours.length]++;
            markers[look % markers.length]++;
            looks[look]++;
        }

        long likeness(int look, long twinPenalty) {
            return twinPenalty * looks[look]
                    + weight
                            * (8L * looks[look] + 2L * colours[look % colours.length] + markers[look % markers.length]);
        }
    }
}
