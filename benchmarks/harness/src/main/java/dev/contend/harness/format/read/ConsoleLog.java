package dev.contend.harness.format.read;

import dev.contend.harness.format.read.ParsedResults.Found;
import dev.contend.harness.model.BenchmarkNames;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows what JMH prints while it runs, and adds the forks, full names and failures to its summary table. */
final class ConsoleLog {
    private static final Pattern SETTING = Pattern.compile("# (JMH version|VM version|VM options|Warmup|Measurement"
            + "|Threads|Benchmark mode|Benchmark|Running|Parameters|Fork|Warmup Fork): *+(.*)");
    private static final Pattern FORK = Pattern.compile("(\\d{1,6}) of (\\d{1,6})");
    private static final Pattern ITERATION =
            Pattern.compile("(# Warmup )?Iteration ++(\\d{1,9})(?: \\([^)]*+\\))?:(.*)");

    private final Lines lines;
    private final ParsedResults parsed;
    private final Set<LoggedBenchmark> trials = new LinkedHashSet<>();
    private final LogSettings settings = new LogSettings();
    private @Nullable LoggedBenchmark trial;
    private @Nullable FileLocation announced;
    private int fork = 1;
    private int plannedForks = 1;
    private boolean warmupFork;
    private boolean inEcho;

    ConsoleLog(Lines lines, ParsedResults parsed) {
        this.lines = lines;
        this.parsed = parsed;
    }

    /** Whether the line was one of the log's, and so no part of a table. */
    boolean accept(String line, FileLocation place) {
        var setting = SETTING.matcher(line);
        if (setting.find()) {
            if (setting.group(1).startsWith("Benchmark") || setting.group(1).equals("JMH version")) {
                lines.learn(line.substring(0, setting.start()));
            }
            inEcho = false;
            set(setting.group(1), setting.group(2), place);
            return true;
        }
        // After a crash JMH repeats the fork's last output.
        if (line.startsWith("<stdout last=") || line.startsWith("</stderr>")) {
            inEcho = line.startsWith("<stdout");
            return true;
        }
        if (inEcho) {
            return true;
        }
        int failure = Math.max(line.indexOf("<forked VM failed"), line.indexOf("<failed to invoke the VM"));
        if (failure >= 0 || line.endsWith("<failure>")) {
            LoggedBenchmark failed = current();
            if (failed != null) {
                failed.fail(failure < 0 ? null : line.substring(failure).replaceAll("^<|>$", ""));
            }
            return true;
        }
        var iteration = ITERATION.matcher(line);
        LoggedBenchmark running = iteration.find() ? current() : null;
        if (running != null) {
            if (warmupFork || iteration.group(1) != null) {
                running.warmUp();
            } else {
                running.iterate(Integer.parseInt(iteration.group(2)), iteration.group(3), plannedForks, place);
            }
            return true;
        }
        return trial != null && announced == null && trial.accept(line, place);
    }

    private void set(String name, String value, FileLocation place) {
        switch (name) {
            case "Fork", "Warmup Fork" -> {
                var numbers = FORK.matcher(value);
                boolean forked = numbers.find();
                warmupFork = !name.equals("Fork");
                fork = forked ? Integer.parseInt(numbers.group(1)) : 1;
                plannedForks = forked ? Integer.parseInt(numbers.group(2)) : 1;
            }
            case "Benchmark", "Running" -> {
                if (announced != null) {
                    current();
                }
                settings.announce(value);
                announced = place;
            }
            default -> settings.set(name, value);
        }
    }

    /** The trial that is under way. Old versions announce it anew for each fork, and in another order. */
    private @Nullable LoggedBenchmark current() {
        if (announced != null) {
            ResultKey key = settings.key(announced);
            if (key == null) {
                trial = null;
            } else if (trial == null || !trial.key().equals(key) || (fork == 1 && trial.hasMeasured())) {
                trial = new LoggedBenchmark(key, settings.setup(), settings.iterations(), announced);
                trials.add(trial);
            }
            announced = null;
        }
        return trial;
    }

    /** Hands over the results of a table with what the log adds to them, and then those of trials that it lacks. */
    void conclude(List<Found> table) {
        current();
        if (!trials.isEmpty() || !table.isEmpty()) {
            parsed.covers(trials.isEmpty() || table.isEmpty() ? Source.Coverage.SCORES_ONLY : Source.Coverage.WHOLE);
        }
        Map<ResultKey, List<LoggedBenchmark>> byShortName = new HashMap<>();
        trials.forEach(each -> byShortName
                .computeIfAbsent(shortKey(each.key()), _ -> new ArrayList<>())
                .add(each));
        for (Found row : table) {
            ResultKey key = row.result().key();
            List<LoggedBenchmark> namesakes = byShortName.getOrDefault(shortKey(key), List.of()).stream()
                    .filter(each -> trials.contains(each)
                            && BenchmarkNames.fits(key.benchmark(), each.key().benchmark()))
                    .toList();
            List<LoggedBenchmark> finished =
                    namesakes.stream().filter(LoggedBenchmark::isFinished).toList();
            List<LoggedBenchmark> likely = finished.isEmpty() ? namesakes : finished;
            List<LoggedBenchmark> fitting = likely.stream()
                    .filter(each -> likely.stream()
                            .noneMatch(other -> BenchmarkNames.isCloser(
                                    key.benchmark(),
                                    other.key().benchmark(),
                                    each.key().benchmark())))
                    .toList();
            if (fitting.stream().map(each -> each.key().benchmark()).distinct().count() > 1) {
                throw row.place()
                        .refuse(key.benchmark()
                                + " could be any of several benchmarks in the log. Write its full name.");
            }
            if (fitting.isEmpty()) {
                parsed.add(row.result(), row.place());
            } else {
                trials.remove(fitting.getLast());
                parsed.add(fitting.getLast().enrich(row.result()), row.place());
            }
        }
        if (table.isEmpty() && trials.stream().anyMatch(LoggedBenchmark::isFinished)) {
            parsed.cutShort(new FileLocation(trials.iterator().next().place().file(), 0)
                    .says("the log stops before its summary table. The benchmarks that finished are kept."));
        }
        trials.forEach(each -> each.report(parsed));
        parsed.endTable();
        trials.clear();
        trial = null;
    }

    /** Without what a table leaves out or blurs. */
    private static ResultKey shortKey(ResultKey key) {
        var params = new HashMap<>(key.params());
        params.values().removeIf(value -> value.isBlank() || value.equals("N/A"));
        params.replaceAll((_, value) -> value.strip());
        return new ResultKey(
                key.benchmark().substring(key.benchmark().lastIndexOf('.') + 1), key.mode(), null, null, params);
    }
}
