package dev.contend.cli.report;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.format.folder.RepeatCommand;
import dev.contend.harness.format.folder.SavedRun;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.input.Privacy;
import dev.contend.harness.report.page.Report;
import dev.contend.harness.report.page.Report.Fact;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where and how some results were measured.
 *
 * @param commands one for each run or shard that tells its own
 */
public record Provenance(Map<String, String> environment, List<RepeatCommand> commands, boolean knowsAllCommands) {
    private static final int MOST_VALUES = 8;

    /** The results are what was read from the inputs. */
    public static Provenance of(List<Path> inputs, List<Result> results) {
        var values = new LinkedHashMap<String, Set<String>>();
        BiConsumer<String, String> note = (name, value) -> {
            if (!value.isBlank()) {
                values.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(value);
            }
        };
        var commands = new ArrayList<RepeatCommand>();
        boolean allKnown = true;
        for (Path input : inputs) {
            List<SavedRun> runs = SavedRun.in(input);
            runs.forEach(run -> run.environment().forEach(note));
            allKnown &= commands.addAll(
                    runs.stream().flatMap(run -> run.command().stream()).toList());
        }
        if (!allKnown) {
            results.stream()
                    .flatMap(result -> Stream.ofNullable(result.setup()))
                    .distinct()
                    .forEach(setup -> {
                        note.accept(
                                "JDK",
                                Stream.of(setup.jdkVersion(), setup.vmName())
                                        .filter(part -> !part.isBlank())
                                        .collect(Collectors.joining(", ")));
                        note.accept("JMH", setup.jmhVersion());
                        note.accept("JVM arguments", Privacy.withoutPaths(String.join(" ", setup.jvmArgs())));
                    });
            values.putIfAbsent("Processor", Set.of("not stated in the input"));
        }
        var environment = new LinkedHashMap<String, String>();
        values.forEach((name, all) -> environment.put(
                name,
                all.stream().limit(MOST_VALUES).collect(Collectors.joining("; "))
                        + (all.size() > MOST_VALUES ? "; and " + (all.size() - MOST_VALUES) + " more" : "")));
        return new Provenance(environment, commands, allKnown);
    }

    /** The facts of both sides of a comparison, once where they agree. The commands stay this side's. */
    public Provenance against(Provenance base) {
        var names = new LinkedHashSet<>(environment.keySet());
        names.addAll(base.environment.keySet());
        var both = new LinkedHashMap<String, String>();
        for (String name : names) {
            String now = environment.getOrDefault(name, "not stated");
            String before = base.environment.getOrDefault(name, "not stated");
            if (now.equals(before)) {
                both.put(name, now);
            } else {
                both.put(name + " (base)", before);
                both.put(name + " (new)", now);
            }
        }
        return new Provenance(both, commands, knowsAllCommands);
    }

    public Provenance repeatedBy(RepeatCommand command) {
        return new Provenance(environment, List.of(command), true);
    }

    public Report report(String title, Results results, @Nullable Comparison comparison, List<String> warnings) {
        var facts = new ArrayList<Fact>();
        environment.forEach((name, value) -> facts.add(new Fact(name, value)));
        List<String> gaps = commands.stream()
                .flatMap(command -> command.gaps().stream())
                .distinct()
                .toList();
        if (!gaps.isEmpty()) {
            facts.add(new Fact("Left out of the command", String.join(", ", gaps)));
        }
        if (!knowsAllCommands) {
            facts.add(new Fact(
                    "Command", commands.isEmpty() ? "not stated in the input" : "stated in only some of the inputs"));
        }
        String command = commands.stream().map(RepeatCommand::line).distinct().collect(Collectors.joining("; "));
        return new Report(title, results, comparison, null, facts, commands.isEmpty() ? null : command, warnings);
    }

    /** The inputs' own names, which give away nothing of the machine. */
    public static String title(List<Path> inputs) {
        String first =
                String.valueOf(inputs.getFirst().toAbsolutePath().normalize().getFileName());
        return inputs.size() == 1 ? first : first + " and " + (inputs.size() - 1) + " more";
    }
}
