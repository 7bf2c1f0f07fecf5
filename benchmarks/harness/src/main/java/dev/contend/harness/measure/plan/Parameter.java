package dev.contend.harness.measure.plan;

import dev.contend.harness.model.input.Durations;
import java.util.ArrayList;
import java.util.List;

/**
 * A suite's parameter that users may set with {@code -p}.
 *
 * @param choices the words that it allows
 * @param least with {@code most}, the whole numbers that it allows; none if it is the greater
 * @param takesTimes whether it allows a short time too, such as {@code 500ns}
 */
public record Parameter(String name, String meaning, List<String> choices, int least, int most, boolean takesTimes) {
    /** A turn must have room for several. */
    private static final int MOST_MILLIS = 10;

    /** Of {@code Blackhole.consumeCPU}. */
    private static final int MOST_TOKENS = 1_000_000;

    public static Parameter oneOf(String name, String meaning, List<String> choices) {
        return new Parameter(name, meaning, choices, 1, 0, false);
    }

    public static Parameter between(String name, String meaning, int least, int most) {
        return new Parameter(name, meaning, List.of(), least, most, false);
    }

    public static Parameter time(String name, String meaning) {
        return new Parameter(name, meaning, List.of(), 1, 0, true);
    }

    /** An amount of work: a time, or a number of JMH's tokens. */
    public static Parameter work(String name, String meaning) {
        return new Parameter(name, meaning, List.of(), 0, MOST_TOKENS, true);
    }

    /** The same, allowing this word too. */
    public Parameter or(String choice) {
        var more = new ArrayList<>(choices);
        more.add(choice);
        return new Parameter(name, meaning, List.copyOf(more), least, most, takesTimes);
    }

    public boolean isWork() {
        return takesTimes && takesNumbers();
    }

    public String range() {
        if (takesTimes) {
            return "a time such as 500ns or 20us, up to " + MOST_MILLIS + "ms"
                    + (isWork() ? ", or up to " + most + " tokens of about 2 ns" : "");
        }
        String words = String.join(", ", choices);
        return takesNumbers() ? least + " to " + most + (words.isEmpty() ? "" : ", or " + words) : words;
    }

    boolean takesNumbers() {
        return least <= most;
    }

    boolean allows(String value) {
        return choices.contains(value)
                || (takesTimes && Durations.shortNanos(value).orElse(Double.NaN) <= MOST_MILLIS * 1e6)
                || (value.matches("\\d{1,10}") && Long.parseLong(value) >= least && Long.parseLong(value) <= most);
    }
}
