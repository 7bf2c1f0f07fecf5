package dev.contend.cli.simulate;

import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import dev.contend.protocol.Algorithm;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options as they were typed. A complaint about a value gets the option's name put before it. */
final class GivenOptions {
    private final Map<SimulateOption, List<String>> values = new EnumMap<>(SimulateOption.class);

    GivenOptions(Map<SimulateOption, List<String>> typed) {
        values.putAll(typed);
    }

    boolean has(SimulateOption setting) {
        return values.containsKey(setting);
    }

    <T> Optional<T> one(SimulateOption setting, Function<String, T> parser) {
        return each(setting, parser).stream().findFirst();
    }

    /** One result for each time that the option is given. */
    <T> List<T> each(SimulateOption setting, Function<String, T> parser) {
        return values.getOrDefault(setting, List.of()).stream()
                .map(text -> {
                    try {
                        return parser.apply(text);
                    } catch (IllegalArgumentException | InputException e) {
                        throw new InputException(
                                setting.flag() + " " + Arguments.quote(text) + ": " + e.getMessage(), e);
                    }
                })
                .toList();
    }

    /** The results for all items of all the lists. */
    <T> List<T> items(SimulateOption setting, Function<String, List<T>> parser) {
        return each(setting, list -> OptionValues.list(list, parser)).stream()
                .flatMap(List::stream)
                .toList();
    }

    void checkFor(Algorithm algorithm) {
        AlgorithmFamily own = AlgorithmFamily.of(algorithm);
        for (SimulateOption setting : values.keySet()) {
            List<AlgorithmFamily> suited = setting.families();
            if (!suited.isEmpty() && !suited.contains(own)) {
                throw new InputException(
                        setting.flag() + " is for " + suited.getFirst().topic() + ", and " + algorithm.id()
                                + " is for " + own.topic() + ".\nIts own options are "
                                + Stream.of(SimulateOption.values())
                                        .filter(other -> other.families().contains(own))
                                        .map(SimulateOption::flag)
                                        .collect(Collectors.joining(", "))
                                + ".");
            }
        }
    }

    /** Refuses options that {@code setting} would leave without effect. */
    void exclude(SimulateOption setting, SimulateOption... others) {
        for (SimulateOption other : others) {
            if (has(setting) && has(other)) {
                throw new InputException(setting.flag() + " and " + other.flag()
                        + " describe different workloads. Give only one of them.");
            }
        }
    }

    /** Refuses the options that mean nothing without {@code setting}. */
    void need(SimulateOption setting, SimulateOption... dependants) {
        for (SimulateOption dependant : dependants) {
            if (has(dependant) && !has(setting)) {
                throw new InputException(dependant.flag() + " has no effect by itself. Add "
                        + (setting.flag() + " " + setting.label()).strip() + ".");
            }
        }
    }

    /** The command that repeats one run, which a seed or a schedule picks. */
    String replay(Algorithm algorithm, SimulateOption picker, String value) {
        List<String> words = new ArrayList<>(List.of("contend", "simulate"));
        if (!has(SimulateOption.IMPL)) {
            words.add(algorithm.id());
        }
        values.forEach((setting, texts) -> {
            if (!setting.takesValue()) {
                words.add(setting.flag());
            } else if (setting.shapesTheRun()) {
                texts.forEach(text -> words.addAll(
                        text.startsWith("-") ? List.of(setting.flag() + "=" + text) : List.of(setting.flag(), text)));
            }
        });
        if (!value.isEmpty()) {
            words.addAll(List.of(picker.flag(), value));
        }
        return words.stream().map(Arguments::quote).collect(Collectors.joining(" "));
    }
}
