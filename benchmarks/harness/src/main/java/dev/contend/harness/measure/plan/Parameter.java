package dev.contend.harness.measure.plan;

import java.util.ArrayList;
import java.util.List;

/**
 * A suite's parameter that users may set with {@code -p}.
 *
 * @param choices the words that it allows
 * @param least with {@code most}, the whole numbers that it allows; none if it is the greater
 */
public record Parameter(String name, String meaning, List<String> choices, int least, int most) {
    public static Parameter oneOf(String name, String meaning, List<String> choices) {
        return new Parameter(name, meaning, choices, 1, 0);
    }

    public static Parameter between(String name, String meaning, int least, int most) {
        return new Parameter(name, meaning, List.of(), least, most);
    }

    /** The same, allowing this word too. */
    public Parameter or(String choice) {
        var more = new ArrayList<>(choices);
        more.add(choice);
        return new Parameter(name, meaning, List.copyOf(more), least, most);
    }

    public String range() {
        String words = String.join(", ", choices);
        return takesNumbers() ? least + " to " + most + (words.isEmpty() ? "" : ", or " + words) : words;
    }

    boolean takesNumbers() {
        return least <= most;
    }

    boolean allows(String value) {
        return choices.contains(value)
                || (value.matches("\\d{1,10}") && Long.parseLong(value) >= least && Long.parseLong(value) <= most);
    }
}
