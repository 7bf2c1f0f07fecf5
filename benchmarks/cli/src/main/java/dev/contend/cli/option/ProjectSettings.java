package dev.contend.cli.option;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Percentages;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.input.TextFile;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.report.text.ComparisonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/** What {@code contend.toml} says, with the defaults for what it leaves out.
 *
 * @param checkArguments the settings that only {@code check} and {@code bisect} use, spelt as a command line
 */
public record ProjectSettings(Policy policy, ComparisonFormat format, List<String> checkArguments) {
    private static final List<String> GATE_KEYS =
            List.of("threshold", "metrics", "metric", "strict", "fork-noise", "format", "benchmark");
    /** A shard belongs to a job and not to the project, and a check has no contenders. */
    private static final List<String> CHECK_KEYS = Stream.concat(
                    Stream.of("base", "build"),
                    RunOption.ofGates().stream()
                            .filter(option -> !List.of(RunOption.PATTERNS, RunOption.SHARD, RunOption.VERSUS)
                                    .contains(option))
                            .map(option -> option.flag().substring("--".length())))
            .toList();

    private static final List<String> CHECK_FLAGS = List.of("all", "explain");

    private static final String PATTERNS = "patterns";
    private static final Path DEFAULT_FILE = Path.of("contend.toml");
    private static final int MOST_MEGABYTES = 1;

    /** Reads {@code file}, or else the one in the caller's folder if there is one. A key that it does not know is an error. */
    public static ProjectSettings load(@Nullable Path file) {
        if (file == null && !Files.exists(DEFAULT_FILE)) {
            return new ProjectSettings(Policy.DEFAULT, ComparisonFormat.TABLE, List.of());
        }
        Path path = file == null ? DEFAULT_FILE : file;
        TomlParseResult toml = Toml.parse(text(path));
        if (toml.hasErrors()) {
            var error = toml.errors().getFirst();
            throw new InputException(path + ":" + error.position().line() + ": not valid TOML: " + error.getMessage());
        }
        var top = new TomlSection(
                path,
                toml,
                Stream.of(GATE_KEYS, CHECK_KEYS, CHECK_FLAGS, List.of(PATTERNS))
                        .flatMap(List::stream)
                        .toList());
        var rules = top.sections("benchmark", List.of("pattern", "threshold", "metrics", "metric", "ignore")).stream()
                .map(ProjectSettings::rule)
                .toList();
        Policy usual = Policy.DEFAULT;
        return new ProjectSettings(
                new Policy(
                        top.text("threshold", Percentages::parse).orElse(usual.threshold()),
                        metrics(top),
                        top.flag("strict").orElse(usual.strict()),
                        top.text("fork-noise", Percentages::parse).orElse(usual.forkNoise()),
                        rules),
                top.text("format", name -> Spelling.constant(ComparisonFormat.class, name))
                        .orElse(ComparisonFormat.TABLE),
                checkArguments(top));
    }

    private static List<String> checkArguments(TomlSection top) {
        var arguments = new ArrayList<String>();
        CHECK_KEYS.forEach(key -> top.texts(key).forEach(value -> arguments.add("--" + key + "=" + value)));
        CHECK_FLAGS.forEach(key -> top.flag(key).ifPresent(on -> arguments.add((on ? "--" : "--no-") + key)));
        arguments.add("--");
        arguments.addAll(top.texts(PATTERNS));
        return arguments;
    }

    private static Policy.Rule rule(TomlSection section) {
        return new Policy.Rule(
                section.text("pattern", Policy::pattern)
                        .orElseThrow(() -> section.problem("a [[benchmark]] needs a pattern")),
                section.text("threshold", Percentages::parse).orElse(null),
                metrics(section),
                section.flag("ignore").orElse(null));
    }

    /** The singular is the option's name, so people write both. */
    private static List<String> metrics(TomlSection section) {
        return Stream.concat(section.texts("metrics").stream(), section.texts("metric").stream())
                .toList();
    }

    private static String text(Path path) {
        try {
            return TextFile.open(path, MOST_MEGABYTES).readAllAsString();
        } catch (IOException e) {
            throw InputException.of("Cannot read " + path, e, "Name the settings file with --config.");
        }
    }
}
