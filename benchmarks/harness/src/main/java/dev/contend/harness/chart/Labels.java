package dev.contend.harness.chart;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Fits users' names into charts. */
final class Labels {
    static final int LONGEST = 100;

    private Labels() {}

    /**
     * Printable names as labels, none too long and no two alike. Each ends in a space, because ECharts keeps text in
     * plain objects, where a name such as {@code constructor} finds a member that every object has.
     */
    static List<String> of(Collection<String> names) {
        var labels = new ArrayList<String>();
        for (String name : names) {
            String label = shorten(name, LONGEST) + " ";
            labels.add(labels.contains(label) ? label + "#" + (labels.size() + 1) + " " : label);
        }
        return labels;
    }

    /** An estimate on the generous side, since the font is the viewer's choice. */
    static int width(List<String> labels) {
        return labels.stream()
                .mapToInt(label -> (int) (Options.FONT_SIZE
                        * label.codePoints().mapToDouble(Labels::ems).sum()))
                .max()
                .orElse(0);
    }

    private static double ems(int codePoint) {
        if (codePoint > 0x2ff || "mwMW@%=".indexOf(codePoint) >= 0) {
            return 1;
        }
        return Character.isUpperCase(codePoint) ? 0.75 : "fijlrt .,-".indexOf(codePoint) >= 0 ? 0.4 : 0.64;
    }

    /** Drops the middle, since names tend to differ at their ends. */
    static String shorten(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, length / 2)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), 1 - length / 2));
    }
}
