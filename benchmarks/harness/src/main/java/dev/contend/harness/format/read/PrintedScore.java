package dev.contend.harness.format.read;

import dev.contend.harness.model.Estimate;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The figures that JMH prints for people: {@code 25  12.345 ± 0.678  ns/op}.
 *
 * @param counts the whole numbers before the score
 * @param error empty where there is none
 */
record PrintedScore(List<String> counts, String score, String error, String unit) {
    static final int MOST_COUNTS = 3;

    /** Whatever an encoding or a typist made of the plus-minus sign. */
    static final String SIGN = "(?:\\+ ?/? ?-|&plusmn;|&#177;|<B1>|\\\\u00[bB]1|\\\\xb1|[?\\P{ASCII}&&\\P{Nd}]{1,6})";

    private static final String NUMBER =
            "(?:[-+]?\\p{Nd}[\\p{Nd}.,'’\u00A0\u202F\u066B]*+(?:[eE][-+]?\\d++)?|NaN|-?Infinity|∞)";
    private static final List<Pattern> BY_COUNTS = IntStream.rangeClosed(0, MOST_COUNTS)
            .mapToObj(counts -> Pattern.compile("\\s*+((?:\\p{Nd}++\\s++){0," + counts + "})"
                    + "(" + Numbers.MAGNITUDE_TEXT + "|" + NUMBER + ")"
                    + "(?:(?:\\s*+(" + SIGN + ")(?:\\(99[.,]9%\\))?\\s*+|\\s++)(" + NUMBER + "))?"
                    // The first versions also print the variance.
                    + "(?:\\s++" + NUMBER + ")??"
                    + "\\s++((?!NaN)[a-zA-Zµμ#%-][^\\s,;*`|]*+)"))
            .toList();

    /** Null unless the text starts with one. What follows the unit is somebody's remark. */
    static @Nullable PrintedScore parse(String text, int mostCounts) {
        var found = BY_COUNTS.get(Math.min(mostCounts, MOST_COUNTS)).matcher(text);
        if (!found.lookingAt()) {
            return null;
        }
        String score = found.group(2);
        String error = found.group(4);
        if (error != null && found.group(3) == null && score.chars().allMatch(Character::isDigit)) {
            // It could as well be one number with a space between its thousands.
            return null;
        }
        String counts = found.group(1).strip();
        return new PrintedScore(
                counts.isEmpty() ? List.of() : List.of(counts.split("\\s+")),
                score,
                error == null ? "" : error,
                found.group(5));
    }

    Estimate estimate(FileLocation place) {
        return Numbers.PLAIN.estimate(score, error, place);
    }
}
