package dev.contend.harness.model.run;

import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values that were given for the {@link RunOption}s. Instances are immutable. */
public final class RunOptions {
    public static final RunOptions NONE = new RunOptions(Map.of());

    /** With the time to take a thread dump, a fork ends within 30 s of when it should have. */
    private static final Duration DEFAULT_GRACE = Duration.ofSeconds(20);

    /** Those that {@code run.json} states even when they were not given. */
    public static final RunOptions DEFAULTS = NONE.with(RunOption.PROFILE, Profile.QUICK)
            .with(RunOption.VERSUS, Results.DEFAULT_VERSUS)
            .with(RunOption.GRACE, DEFAULT_GRACE);

    /** No list is empty. */
    private final Map<RunOption<?>, List<?>> values;

    private RunOptions(Map<RunOption<?>, List<?>> values) {
        this.values = values;
    }

    /** From what {@link #arguments} returned. */
    public static RunOptions parse(Map<String, List<String>> arguments) {
        RunOptions options = NONE;
        for (RunOption<?> option : RunOption.all()) {
            options = options.withArguments(option, arguments.getOrDefault(option.key(), List.of()));
        }
        return options;
    }

    /** The arguments of each option that was given, by its key. */
    public Map<String, List<String>> arguments() {
        var arguments = new TreeMap<String, List<String>>();
        values.forEach((option, given) ->
                arguments.put(option.key(), given.stream().map(option::format).toList()));
        return arguments;
    }

    @SuppressWarnings("unchecked") // Only withAll stores a list, under an option of its type.
    public <T> List<T> all(RunOption<T> option) {
        return (List<T>) values.getOrDefault(option, List.of());
    }

    public <T> @Nullable T get(RunOption<T> option) {
        return has(option) ? all(option).getFirst() : null;
    }

    public boolean has(RunOption<?> option) {
        return values.containsKey(option);
    }

    /** For an option that has one of the {@link #DEFAULTS}, or is known to have been given. */
    public <T> T value(RunOption<T> option) {
        return (has(option) ? this : DEFAULTS).all(option).getFirst();
    }

    public <T> RunOptions with(RunOption<T> option, T value) {
        return withAll(option, List.of(value));
    }

    public <T> RunOptions withAll(RunOption<T> option, List<T> given) {
        var changed = new HashMap<>(values);
        changed.put(option, List.copyOf(given));
        changed.values().removeIf(List::isEmpty);
        return new RunOptions(changed);
    }

    public <T> RunOptions withArguments(RunOption<T> option, List<String> arguments) {
        return withAll(
                option,
                arguments.stream().flatMap(text -> option.parse(text).stream()).toList());
    }

    public RunOptions without(RunOption<?> option) {
        return withAll(option, List.of());
    }

    /** These options, with whatever they leave open taken from the others. */
    public RunOptions orElse(RunOptions other) {
        var both = new HashMap<>(other.values);
        both.putAll(values);
        return new RunOptions(both);
    }

    /** The values of {@link RunOption#PARAMS}, by the parameter's name. */
    public Map<String, List<String>> params() {
        var params = new TreeMap<String, List<String>>();
        for (String param : all(RunOption.PARAMS)) {
            String[] nameAndValues = param.split("=", 2);
            if (nameAndValues.length < 2 || nameAndValues[0].isEmpty()) {
                throw new InputException("-p " + param + ": write it as NAME=VALUE or NAME=A,B.");
            }
            params.computeIfAbsent(nameAndValues[0], _ -> new ArrayList<>())
                    .addAll(List.of(nameAndValues[1].split(",", -1)));
        }
        return params;
    }

    public RunOptions withParams(Map<String, List<String>> params) {
        return withAll(
                RunOption.PARAMS,
                params.entrySet().stream()
                        .map(param -> param.getKey() + "=" + String.join(",", param.getValue()))
                        .toList());
    }

    /** A parameter's values are for all the cases that have it, and not only for those of the tour. */
    public boolean isTour() {
        return !has(RunOption.PATTERNS)
                && !has(RunOption.PARAMS)
                && (!has(RunOption.VERSUS) || value(RunOption.VERSUS).equals(VmSetup.PARAM))
                && value(RunOption.PROFILE) == Profile.QUICK;
    }

    public boolean choosesCores() {
        return has(RunOption.CORES) || has(RunOption.DISTANCE);
    }

    public boolean profilesAllocation() {
        return all(RunOption.PROFILERS).stream().anyMatch(profiler -> profiler.matches("gc(:.*)?"));
    }
}
