package dev.contend.cli.history;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.format.history.RunNames;
import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Timeline;
import dev.contend.harness.model.Timeline.RunOrder;
import dev.contend.harness.model.input.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts runs in order: by their commits, their times, or their names. */
final class RunOrdering {
    private static final Comparator<HistoryRun> BY_TIME =
            Comparator.comparing(HistoryRun::time, Comparator.nullsFirst(Comparator.naturalOrder()));

    private RunOrdering() {}

    /**
     * Runs that tie stay as given.
     *
     * @param wanted null for the first order that every run allows
     * @param repository a folder of the git checkout that knows the commits
     */
    static Timeline of(List<HistoryRun> runs, @Nullable RunOrder wanted, Path repository) {
        if (wanted == null) {
            return byCommit(runs, repository)
                    .or(() -> byTime(runs))
                    .or(() -> asGiven(runs))
                    .orElseThrow(() -> noOrder(runs));
        }
        return switch (wanted) {
            case COMMIT -> byCommit(runs, repository).orElseThrow(() -> unplacedCommit(runs, repository));
            case TIME -> byTime(runs).orElseThrow(() -> unknownTime(runs));
            case GIVEN -> new Timeline(runs, RunOrder.GIVEN);
        };
    }

    /** The alphabet is no order: it is what a folder has, and what a shell makes of a pattern. */
    private static Optional<Timeline> asGiven(List<HistoryRun> runs) {
        List<String> names = runs.stream().map(HistoryRun::name).toList();
        if (runs.size() < 2 || (runs.stream().allMatch(HistoryRun::listed) && !isAlphabetical(names))) {
            return Optional.of(new Timeline(runs, RunOrder.GIVEN));
        }
        return RunNames.areNumbered(names)
                ? Optional.of(new Timeline(
                        runs.stream()
                                .sorted(Comparator.comparing(
                                        run -> RunNames.withoutHashes(run.name()), RunNames.NATURAL_ORDER))
                                .toList(),
                        RunOrder.GIVEN))
                : Optional.empty();
    }

    /** In the C locale, or in one that minds neither case nor punctuation. */
    private static boolean isAlphabetical(List<String> names) {
        List<String> folded = names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", ""))
                .toList();
        return Stream.of(names, folded)
                .anyMatch(list -> list.equals(list.stream().sorted().toList()));
    }

    private static InputException noOrder(List<HistoryRun> runs) {
        HistoryRun undated =
                runs.stream().filter(run -> run.time() == null).findFirst().orElseThrow();
        return new InputException(
                "Cannot put the runs in order: " + undated.path() + " has no date that can be read one way only, and "
                        + (runs.stream().allMatch(run -> run.commit() != null)
                                ? "git does not know all their commits here"
                                : "they are not numbered")
                        + ".\nPut a date such as 2026-01-31 in each name, call this in their git checkout, or list them oldest first with --order given.");
    }

    private static Optional<Timeline> byTime(List<HistoryRun> runs) {
        return runs.stream().anyMatch(run -> run.time() == null)
                ? Optional.empty()
                : Optional.of(new Timeline(runs.stream().sorted(BY_TIME).toList(), RunOrder.TIME));
    }

    private static Optional<Timeline> byCommit(List<HistoryRun> runs, Path repository) {
        if (runs.stream().anyMatch(run -> run.commit() == null)) {
            return Optional.empty();
        }
        List<String> commits = runs.stream()
                .map(run -> requireNonNull(run.commit()))
                .distinct()
                .toList();
        var command = new ArrayList<>(List.of("git", "-C", repository.toString(), "rev-list", "--date-order"));
        command.addAll(commits);
        command.add("--");
        var ages = new TreeMap<String, Integer>();
        Commands.output(command.toArray(String[]::new))
                .ifPresent(newestFirst -> newestFirst.lines().forEach(hash -> ages.put(hash, ages.size())));

        var places = new HashMap<String, Integer>();
        for (String commit : commits) {
            var full = ages.ceilingEntry(commit);
            if (full == null || !full.getKey().startsWith(commit)) {
                return Optional.empty();
            }
            places.put(commit, -full.getValue());
        }
        Comparator<HistoryRun> byPlace = Comparator.comparingInt(run -> requireNonNull(places.get(run.commit())));
        return Optional.of(new Timeline(
                runs.stream().sorted(byPlace.thenComparing(BY_TIME)).toList(), RunOrder.COMMIT));
    }

    private static InputException unplacedCommit(List<HistoryRun> runs, Path repository) {
        HistoryRun run = runs.stream()
                .filter(each -> byCommit(List.of(each), repository).isEmpty())
                .findFirst()
                .orElse(runs.getFirst());
        return new InputException(
                "--order commit: "
                        + (run.commit() == null
                                ? run.path() + " names no commit. Put its hash in the name, or choose another order."
                                : "git does not know " + run.label() + ", the commit of " + run.path()
                                        + ". Call this in the project's checkout, after 'git fetch --unshallow' if it is shallow."));
    }

    private static InputException unknownTime(List<HistoryRun> runs) {
        HistoryRun run =
                runs.stream().filter(each -> each.time() == null).findFirst().orElseThrow();
        return new InputException("--order time: " + run.path()
                + " has no time. Put a date such as 2026-01-31 in its name, or choose another order.");
    }
}
