package dev.contend.harness.model.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Finds the name that the user probably meant. */
public final class Spelling {
    private static final int MOST_TO_LIST = 12;

    private Spelling() {}

    /** "{@code problem}. Did you mean ...?", with all the valid names too when they are few. */
    public static InputException unknown(String problem, String given, Collection<String> valid) {
        var message = new StringBuilder(problem).append('.');
        Optional<String> suggestion = nearest(given, valid);
        suggestion.ifPresent(name -> message.append(" Did you mean '" + name + "'?"));
        var choices = new LinkedHashSet<>(valid);
        if (choices.size() > (suggestion.isPresent() ? 1 : 0) && choices.size() <= MOST_TO_LIST) {
            message.append("\nChoose from: ").append(String.join(", ", choices));
        }
        return new InputException(message.toString());
    }

    /** The constant that users spell in lower case. */
    public static <E extends Enum<E>> E constant(Class<E> type, String given) {
        var byName = new LinkedHashMap<String, E>();
        EnumSet.allOf(type).forEach(constant -> byName.put(spelling(constant), constant));
        E found = byName.get(given.toLowerCase(Locale.ROOT));
        if (found == null) {
            throw new InputException("'" + given + "' is not one of " + String.join(", ", byName.keySet()));
        }
        return found;
    }

    public static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * A dotted name is also as near as its nearest tail, since people leave out packages. One that takes more edits than
     * a quarter of the given letters is no misspelling, unless one contains the other.
     */
    static Optional<String> nearest(String given, Collection<String> valid) {
        String wanted = given.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = name -> tailDistance(wanted, name.toLowerCase(Locale.ROOT));
        return valid.stream()
                .filter(name ->
                        distance.applyAsInt(name) <= Math.max(wanted.length() / 4, Math.min(1, wanted.length() / 2))
                                || overlap(wanted, name.toLowerCase(Locale.ROOT)))
                .min(Comparator.comparingInt(distance))
                .filter(_ -> !given.isBlank());
    }

    private static boolean overlap(String one, String other) {
        return Math.min(one.length(), other.length()) > 2 && (one.contains(other) || other.contains(one));
    }

    private static int tailDistance(String wanted, String name) {
        int whole = editDistance(wanted, name);
        int dot = name.indexOf('.');
        return dot < 0 ? whole : Math.min(whole, tailDistance(wanted, name.substring(dot + 1)));
    }

    /** The optimal string alignment distance, in which swapping two neighbours is one edit. */
    private static int editDistance(String from, String to) {
        int[] twoAbove = {};
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[to.length() + 1];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
            twoAbove = above;
            above = row;
        }
        return above[to.length()];
    }
}
