package dev.contend.suites.table;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One of the things that a suite compares, usually a constant of an enum that lists them all. */
public interface Contender {
    record Named(String name, String description) implements Contender {}

    String name();

    /** A few words on what it is. */
    String description();

    /** The value of the parameter {@code impl}. */
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <C extends Contender> Optional<C> labelled(String label, C[] among) {
        return Arrays.stream(among).filter(each -> each.label().equals(label)).findFirst();
    }

    static List<String> labels(Collection<? extends Contender> contenders) {
        return contenders.stream().map(Contender::label).toList();
    }

    /** The descriptions by label, in the order given. */
    static Map<String, String> describe(Contender[]... enums) {
        var descriptions = new LinkedHashMap<String, String>();
        Arrays.stream(enums)
                .flatMap(Arrays::stream)
                .forEach(each -> descriptions.put(each.label(), each.description()));
        return descriptions;
    }
}
