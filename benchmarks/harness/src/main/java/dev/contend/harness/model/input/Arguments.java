package dev.contend.harness.model.input;

import java.util.ArrayList;
import java.util.List;

/** Splits one option's value into a command's arguments. No shell ever sees it. */
public final class Arguments {
    private Arguments() {}

    /** The text as one word for a shell, for a command that the user will paste. */
    public static String quote(String text) {
        return text.matches("[\\w./:@%+=,-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** Splits at white space, except within single or double quotes, which are dropped. */
    public static List<String> split(String text) {
        var arguments = new ArrayList<String>();
        var current = new StringBuilder();
        char quote = 0;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else if (quote != 0 || !Character.isWhitespace(c)) {
                current.append(c);
            } else if (!current.isEmpty()) {
                arguments.add(current.toString());
                current.setLength(0);
            }
        }
        if (quote != 0) {
            throw new InputException("a " + quote + " is not closed in: " + text);
        }
        return arguments;
    }

    /** The text that {@link #split} makes this one argument of. */
    public static String unsplittable(String argument) {
        return argument.matches("[^\\s'\"]+") ? argument : '"' + argument.replace("\"", "\"'\"'\"") + '"';
    }

    /** An option with its value, which would pass for the next option if it stood alone and began with a hyphen. */
    public static List<String> option(String flag, String value) {
        return value.startsWith("-") ? List.of(flag + "=" + value) : List.of(flag, value);
    }
}
