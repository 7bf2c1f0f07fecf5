package dev.contend.harness.measure.plan;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.Versus;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The user's {@code --threads}, {@code --cores} and {@code -p}, which replace the axes that they name. */
final class AxisOverrides {
    private final RunOptions options;

    AxisOverrides(RunOptions options, int machineCores) {
        this.options = options;
        for (int cores : options.all(RunOption.CORES)) {
            if (cores > machineCores) {
                throw new InputException(
                        "--cores " + cores + ": only " + machineCores + (machineCores == 1 ? " core is" : " cores are")
                                + " available here. To oversubscribe them, raise --threads.");
            }
        }
    }

    List<Integer> threads(int own) {
        return !options.has(RunOption.THREADS) ? List.of(own) : options.all(RunOption.THREADS);
    }

    List<Integer> cores(int own) {
        return !options.has(RunOption.CORES) ? List.of(own) : options.all(RunOption.CORES);
    }

    /** Every combination of the parameters' values, with {@code entrants} added to those of {@code contenderParam}. */
    List<Map<String, String>> settings(Map<String, List<String>> own, String contenderParam, List<String> entrants) {
        return settings(own, options.params(), contenderParam, entrants);
    }

    /** The same, with {@code given} in place of the user's values. */
    static List<Map<String, String>> settings(
            Map<String, List<String>> own,
            Map<String, List<String>> given,
            String contenderParam,
            List<String> entrants) {
        List<Map<String, String>> settings = List.of(Map.of());
        for (String name : new TreeSet<>(own.keySet())) {
            var values = new LinkedHashSet<>(given.getOrDefault(name, requireNonNull(own.get(name))));
            if (name.equals(contenderParam)) {
                values.addAll(entrants);
            }
            if (values.isEmpty()) {
                throw new InputException(
                        "The parameter '" + name + "' has no default. Give it with -p " + name + "=VALUE.");
            }
            settings = settings.stream()
                    .flatMap(setting -> values.stream().map(value -> with(setting, name, value)))
                    .toList();
        }
        return settings;
    }

    /** Refuses a {@code -p} or {@code --versus} that names none of the parameters of what was selected. */
    void requireKnown(Collection<String> parameters) {
        for (String name : options.params().keySet()) {
            requireKnown("-p " + name, name, parameters);
        }
        if (options.has(RunOption.VERSUS)) {
            requireKnown(
                    "--versus " + options.value(RunOption.VERSUS),
                    options.value(RunOption.VERSUS),
                    Stream.concat(parameters.stream(), Versus.NAME_PARTS.stream())
                            .toList());
        }
    }

    private static void requireKnown(String option, String name, Collection<String> parameters) {
        if (parameters.contains(name)) {
            return;
        }
        String problem = option + ": the selected benchmarks have no parameter '" + name + "'";
        if (option.startsWith("-p") && (name.equals("threads") || name.equals("cores"))) {
            throw new InputException(problem + ". Did you mean --" + name + "?");
        }
        throw Spelling.unknown(problem, name, new TreeSet<>(parameters));
    }

    private static Map<String, String> with(Map<String, String> setting, String name, String value) {
        var extended = new HashMap<>(setting);
        extended.put(name, value);
        return extended;
    }
}
