package dev.contend.harness.format.folder;

import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.model.run.RunManifest;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command for a shell that repeats a run. Like {@code run.json}, it has no absolute path and no host's name in it. */
public final class RepeatCommand {
    private final String name;
    private final List<String> patterns = new ArrayList<>();
    private final List<String> options = new ArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();

    /** For the command of that name, such as {@code run}. */
    public RepeatCommand(String name) {
        this.name = name;
    }

    /** @param saved the options of a {@link RunManifest}, of which whatever is amiss is left out */
    static RepeatCommand ofRun(Map<String, ? extends @Nullable Object> saved, @Nullable Long seed) {
        var command = new RepeatCommand("run");
        RunOption.all().stream()
                .sorted(Comparator.comparing(option -> option.arity() != RunOption.Arity.ONE))
                .forEach(option -> command.addSaved(option, saved.get(option.key())));
        if (seed != null) {
            command.add(RunOption.SEED.flag(), seed.toString());
        }
        return command;
    }

    private void addSaved(RunOption<?> option, @Nullable Object saved) {
        List<String> values = option.arity() == RunOption.Arity.ONE
                ? RunManifest.text(saved).stream().toList()
                : texts(saved);
        if (option.equals(RunOption.PATTERNS)) {
            patterns.addAll(values);
        } else if (option.equals(RunOption.HOSTS)) {
            addHosts(saved instanceof Integer count ? count : 0);
        } else if (option.equals(RunOption.PARAMS) && saved instanceof Map<?, ?> params) {
            params.forEach((param, given) -> add(option.shortestFlag(), param + "=" + String.join(",", texts(given))));
        } else if (!values.isEmpty()
                && !values.equals(RunOptions.DEFAULTS.arguments().get(option.key()))) {
            (option.arity() == RunOption.Arity.LIST ? List.of(String.join(",", values)) : values)
                    .forEach(value -> add(option.flag(), option.format(value)));
            if (option.namesFiles()
                    || (option.equals(RunOption.VMS) && values.stream().anyMatch(vm -> vm.matches("[^=]*=[^-].*")))) {
                gaps.add("the full path in " + option.flag());
            }
        }
    }

    public void addPattern(String pattern) {
        patterns.add(pattern);
    }

    public void addFlag(String option) {
        options.add(option);
    }

    public void add(String option, String value) {
        String shown = Privacy.withoutPaths(value);
        if (!shown.equals(value)) {
            gaps.add("the full path in " + option);
        }
        // A value that starts with a hyphen would pass for the next option.
        options.add(option + (shown.startsWith("-") ? "=" : " ") + Arguments.quote(shown));
    }

    public void addHosts(int count) {
        if (count > 0) {
            add("--hosts", "HOST,...");
            gaps.add(count == 1 ? "the host" : "the " + count + " hosts");
        }
    }

    public String name() {
        return name;
    }

    /** What has to be filled in before the command works, such as {@code the full path in --jar}. */
    public List<String> gaps() {
        return List.copyOf(gaps);
    }

    public String line() {
        List<String> quoted = patterns.stream().map(Arguments::quote).toList();
        List<List<String>> parts = patterns.stream().anyMatch(pattern -> pattern.startsWith("-"))
                ? List.of(options, List.of("--"), quoted)
                : List.of(quoted, options);
        return Stream.concat(Stream.of("contend", name), parts.stream().flatMap(List::stream))
                .collect(Collectors.joining(" "));
    }

    private static List<String> texts(@Nullable Object saved) {
        return saved instanceof List<?> list
                ? list.stream()
                        .flatMap(value -> RunManifest.text(value).stream())
                        .toList()
                : List.of();
    }
}
