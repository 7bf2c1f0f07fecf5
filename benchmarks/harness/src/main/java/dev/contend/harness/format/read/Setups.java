package dev.contend.harness.format.read;

import java.time.Duration;
import java.util.regex.Pattern;

/** The parts of a setup that JMH writes as text. */
final class Setups {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}) ?(ns|us|ms|s|min|hr|day)\\b");

    private Setups() {}

    /** The first time in the text; zero if there is none, as in "single-shot". */
    static Duration time(String text) {
        var time = TIME.matcher(text);
        if (!time.find()) {
            return Duration.ZERO;
        }
        long amount = Long.parseLong(time.group(1));
        return switch (time.group(2)) {
            case "ns" -> Duration.ofNanos(amount);
            case "us" -> Duration.ofNanos(amount * 1000);
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            case "min" -> Duration.ofMinutes(amount);
            case "hr" -> Duration.ofHours(amount);
            default -> Duration.ofDays(amount);
        };
    }
}
