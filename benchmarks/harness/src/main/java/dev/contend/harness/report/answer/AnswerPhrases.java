package dev.contend.harness.report.answer;

import dev.contend.harness.model.Estimate;
import dev.contend.harness.report.text.Figures;
import java.util.List;

/** Phrases that several of the answers share. */
public final class AnswerPhrases {
    private static final int MOST_NAMED = 4;

    private AnswerPhrases() {}

    /** Such as {@code a, b and c}, or {@code a, b, c and 7 others}. */
    public static String list(List<String> items) {
        if (items.size() > MOST_NAMED) {
            return String.join(", ", items.subList(0, MOST_NAMED - 1)) + " and " + (items.size() - MOST_NAMED + 1)
                    + " others";
        }
        return items.size() == 1
                ? items.getFirst()
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }

    static String interval(Estimate estimate) {
        if (!estimate.hasInterval()) {
            return "too few forks for an interval";
        }
        return estimate.low() == estimate.high()
                ? "the same in every fork"
                : Figures.CONFIDENCE + " interval " + Figures.number(estimate.low()) + " to "
                        + Figures.number(estimate.high());
    }

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
