package dev.contend.harness.format.history;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Matching;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes one run of the files that belong together: several modules, JDKs or formats of one night, and copies. */
public final class RunGrouping {
    /** JMH's text has three decimals, and a spreadsheet may keep six digits. */
    private static final double ROUNDING = 0.0005;

    private static final double RELATIVE_ROUNDING = 1e-5;

    private RunGrouping() {}

    public static Map<HistoryRun, Source> of(Map<HistoryRun, Source> files, Consumer<String> warn) {
        List<HistoryRun> runs =
                files.keySet().stream().filter(run -> !isCopy(run, files, warn)).toList();
        boolean inNumberedFolders = areInNumberedFolders(runs);
        var groups = new LinkedHashMap<Object, List<HistoryRun>>();
        runs.forEach(run -> groups.computeIfAbsent(nightOf(run, inNumberedFolders), _ -> new ArrayList<>())
                .add(run));
        var all = new ArrayList<List<HistoryRun>>();
        for (List<HistoryRun> group : groups.values()) {
            if (areSuccessive(group, runs, files)) {
                group.forEach(run -> all.add(List.of(run)));
            } else {
                all.add(group);
            }
        }
        // Found first, so that a series keeps its key on the nights when it has no rival.
        var repeated = new HashSet<ResultKey>();
        all.stream()
                .filter(parts -> parts.size() > 1)
                .forEach(parts -> together(parts, files, inNumberedFolders, repeated));
        var nights = new LinkedHashMap<HistoryRun, Source>();
        for (List<HistoryRun> parts : all) {
            HistoryRun first = parts.getFirst();
            String name = inNumberedFolders ? folderOf(first) : first.name();
            nights.put(
                    new HistoryRun(first.path(), name, first.commit(), first.time(), first.listed(), true),
                    parts.size() == 1 && (repeated.isEmpty() || first.whole())
                            ? requireNonNull(files.get(first))
                            : together(parts, files, inNumberedFolders, repeated));
        }
        return nights;
    }

    /** Several runs of one day are numbered and measure the same. Unlike its JDKs, they are called runs or do not recur. */
    private static boolean areSuccessive(List<HistoryRun> group, List<HistoryRun> runs, Map<HistoryRun, Source> files) {
        if (group.size() < 2 || group.getFirst().time() == null) {
            return false;
        }
        List<String> parts =
                group.stream().map(run -> RunNames.part(run.name())).toList();
        return RunNames.areNumbered(parts)
                && Matching.of(requireNonNull(files.get(group.getFirst())), requireNonNull(files.get(group.getLast())))
                        .stream()
                        .anyMatch(match -> match.base() != null && match.candidate() != null)
                && (parts.getFirst().matches("(?i)(.*[^a-z])?(run|build)[-_]?\\d+")
                        || runs.stream()
                                        .filter(run -> parts.contains(RunNames.part(run.name())))
                                        .count()
                                == group.size());
    }

    /** A name such as {@code latest.csv} has nothing to place it by, and needs nothing if another run has its scores. */
    private static boolean isCopy(HistoryRun run, Map<HistoryRun, Source> files, Consumer<String> warn) {
        if (hasPlace(run) && !(run.whole() && !run.name().matches(".*\\d.*"))) {
            return false;
        }
        Optional<HistoryRun> original = files.keySet().stream()
                .filter(other -> other.name().matches(".*\\d.*")
                        && (run.time() == null || run.time().equals(other.time())))
                .filter(other -> !other.equals(run)
                        && hasPlace(other)
                        && Matching.of(requireNonNull(files.get(other)), requireNonNull(files.get(run))).stream()
                                .allMatch(match -> match.candidate() == null || agrees(match)))
                .findFirst();
        original.ifPresent(other -> warn.accept(run.path() + " is a copy of " + other.path() + ", and is skipped."));
        return original.isPresent();
    }

    private static boolean hasPlace(HistoryRun run) {
        return run.time() != null
                || run.commit() != null
                || RunNames.part(run.name()).matches(".*\\d.*");
    }

    private static Object nightOf(HistoryRun run, boolean inNumberedFolders) {
        if (run.whole()) {
            return run;
        }
        if (run.time() != null || run.commit() != null) {
            return Arrays.asList(run.time(), run.commit());
        }
        return inNumberedFolders ? folderOf(run) : run.name().replaceFirst("\\.[a-zA-Z]+$", "");
    }

    /** As in {@code build-12/core.json}; but in {@code week-12/3.json} the files are the runs. */
    private static boolean areInNumberedFolders(List<HistoryRun> runs) {
        return runs.stream().allMatch(run -> run.name().contains("/") && run.time() == null && !run.whole())
                && RunNames.areNumbered(
                        runs.stream().map(RunGrouping::folderOf).distinct().toList())
                && runs.stream()
                        .noneMatch(run -> run.name().matches(".*/[^a-zA-Z/]*(run|build|night)?[-_]?\\d+\\.\\w+"));
    }

    private static String folderOf(HistoryRun run) {
        return run.name().substring(0, run.name().indexOf('/'));
    }

    /** A result that two files give different scores, as for two JDKs, is a series for each, and joins {@code repeated}. */
    private static Source together(
            List<HistoryRun> parts, Map<HistoryRun, Source> files, boolean inNumberedFolders, Set<ResultKey> repeated) {
        var results = new LinkedHashMap<ResultKey, Result>();
        var origins = new HashMap<ResultKey, String>();
        var apart = new ArrayList<Result>();
        List<Source> sources =
                parts.stream().map(part -> requireNonNull(files.get(part))).toList();
        // JSON before CSV before text, since it has the most digits and the full names.
        for (HistoryRun part : parts.stream()
                .sorted(Comparator.comparing((HistoryRun part) -> !part.name().endsWith(".json"))
                        .thenComparing(part -> !part.name().endsWith("sv")))
                .toList()) {
            String origin = RunNames.part(
                    inNumberedFolders ? part.name().substring(part.name().indexOf('/')) : part.name());
            Source source = requireNonNull(files.get(part));
            var earlier = new Source("the night's other files", List.copyOf(results.values()), null, null, List.of());

            for (Matching.Match match : Matching.of(earlier, source)) {
                Result result = match.candidate();
                if (result != null && match.base() == null) {
                    results.put(result.key(), result);
                    origins.put(result.key(), origin);
                } else if (result != null && !agrees(match)) {
                    repeated.add(requireNonNull(match.base()).key());
                    apart.add(result.from(origin));
                }
            }
        }
        var all = new LinkedHashMap<ResultKey, Result>();
        results.forEach((key, result) -> {
            String origin = origins.getOrDefault(key, "");
            Result named = repeated.contains(key) && !origin.isEmpty() ? result.from(origin) : result;
            all.put(named.key(), named);
        });
        apart.forEach(result -> all.putIfAbsent(result.key(), result));
        Source first = sources.getFirst();
        return new Source(
                first.name(),
                List.copyOf(all.values()),
                first.cpuModel(),
                first.machineCores(),
                List.of(),
                first.coverage(),
                sources.stream()
                        .flatMap(source -> Stream.ofNullable(source.ambiguity()))
                        .findFirst()
                        .orElse(null));
    }

    private static boolean agrees(Matching.Match match) {
        if (match.base() == null || match.candidate() == null) {
            return false;
        }
        double one = score(match.base());
        double other = score(match.candidate());
        return Double.compare(one, other) == 0
                || Math.abs(one - other)
                        <= (isShort(one) || isShort(other) ? ROUNDING : 1e-6) + RELATIVE_ROUNDING * one;
    }

    private static boolean isShort(double score) {
        return Math.abs(score * 1000 - Math.rint(score * 1000)) < 1e-6;
    }

    private static double score(Result result) {
        return result.primary().map(metric -> metric.estimate().value()).orElse(Double.NaN);
    }
}
