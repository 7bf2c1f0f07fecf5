package dev.contend.harness.model.input;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Percentages as people write them. */
public final class Percentages {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,12})?) ?%");

    private Percentages() {}

    /** Reads {@code 5%} as 0.05. A bare number is refused, since 0.5 could mean a half or half a percent. */
    public static double parse(String text) {
        Matcher form = FORM.matcher(text.strip().equals("0") ? "0%" : text.strip());
        if (!form.matches()) {
            throw new InputException("'" + text + "' is not a percentage such as 5% or 2.5%");
        }
        return new BigDecimal(form.group(1)).movePointLeft(2).doubleValue();
    }

    public static String describe(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }
}
