package dev.contend.harness.report.text;

import dev.contend.harness.model.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers for people: three significant digits, the same in every locale. */
public final class Figures {
    public static final String CONFIDENCE = Math.round(Estimate.CONFIDENCE * 100) + "%";

    private static final int DIGITS = 3;
    private static final List<String> TIME_UNITS = List.of("ns", "us", "ms", "s");

    private Figures() {}

    public static String number(double value) {
        return number(value, DIGITS);
    }

    public static String number(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return "0";
        }
        var rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
        double size = Math.abs(rounded.doubleValue());
        if (size < 1e-4 || size >= 1e6) {
            return String.format(Locale.ROOT, "%." + (digits - 1) + "e", rounded)
                    .replaceFirst("e\\+?(-?)0*", "e$1");
        }
        return rounded.setScale(rounded.scale() + digits - rounded.precision()).toPlainString();
    }

    /** A time in the unit that suits its size. */
    public static String nanos(double nanos) {
        double value = nanos;
        int unit = 0;
        // From 999.5 up, rounding would give a fourth digit.
        while (value >= 999.5 && unit < TIME_UNITS.size() - 1) {
            value /= 1000;
            unit++;
        }
        return number(value) + " " + TIME_UNITS.get(unit);
    }

    /** Such as {@code [1.10, 1.35]}; empty where there is no interval. */
    public static String interval(Estimate estimate) {
        return estimate.hasInterval() ? "[" + number(estimate.low()) + ", " + number(estimate.high()) + "]" : "";
    }

    public static String times(Estimate ratio) {
        return number(ratio.value()) + "x";
    }
}
