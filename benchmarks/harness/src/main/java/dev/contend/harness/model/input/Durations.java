package dev.contend.harness.model.input;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?|\\d{1,12}(?=ms)) ?(ms|s|m|min|h)");

    private Durations() {}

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
