package dev.contend.harness.model.input;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?|\\d{1,12}(?=ms)) ?(ms|s|m|min|h)");

    private static final Pattern SHORT_FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([nu\\u00b5\\u03bcm])s");

    private Durations() {}

    /** Reads {@code 500ns}, {@code 20us} or {@code 1.5ms} as nanoseconds. Empty for any other text. */
    public static OptionalDouble shortNanos(String text) {
        Matcher form = SHORT_FORM.matcher(text);
        if (!form.matches()) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Double.parseDouble(form.group(1))
                * switch (form.group(2)) {
                    case "n" -> 1;
                    case "m" -> 1e6;
                    default -> 1e3;
                });
    }

    /** Reads {@code 100ms}, {@code 1.5s}, {@code 5m} or {@code 1h}. */
    public static Duration parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new InputException("'" + text + "' is not a length of time such as 100ms, 30s or 5m");
        }
        long unitMillis = switch (form.group(2)) {
            case "ms" -> 1;
            case "s" -> 1000;
            case "h" -> 3_600_000;
            default -> 60_000;
        };
        long millis = new BigDecimal(form.group(1))
                .multiply(BigDecimal.valueOf(unitMillis))
                .longValue();
        if (millis < 1) {
            throw new InputException("'" + text + "' is too short: the least is 1ms");
        }
        return Duration.ofMillis(millis);
    }

    /** To the second, or from an hour on to the minute. */
    public static String describe(Duration duration) {
        Duration rounded = duration.plusMillis(500);
        if (rounded.toHours() > 0) {
            return rounded.toHours() + " h " + rounded.toMinutesPart() + " min";
        }
        return (rounded.toMinutes() > 0 ? rounded.toMinutes() + " min " : "") + rounded.toSecondsPart() + " s";
    }
}
