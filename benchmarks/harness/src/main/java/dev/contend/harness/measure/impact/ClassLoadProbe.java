package dev.contend.harness.measure.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.measure.fork.ForkFailedException;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.fork.ForkedJvm;
import dev.contend.harness.measure.impact.ChangeImpact.LoadedClasses;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ResultKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs one iteration of a benchmark, and reads from the JVM's log which classes that took. */
public record ClassLoadProbe(ForkLauncher launcher, TimeLimit deadline) implements ChangeImpact.Probe {
    private static final Pattern LOADED = Pattern.compile("(?m)^(\\S+) source: ");
    private static final Pattern INITIALIZED = Pattern.compile("Initializing '([^']+)'");
    private static final Duration ITERATION = Duration.ofMillis(1);
    private static final int MOST_STARTING = 4;

    private record Started(PlanEntry entry, ForkedJvm fork, Path log) {}

    /** JVMs start side by side, but their set-ups do not overlap: they may want one port or one file. */
    @Override
    public Map<ResultKey, LoadedClasses> observe(List<PlanEntry> entries) throws IOException, InterruptedException {
        var seen = new HashMap<ResultKey, LoadedClasses>();
        var started = new ArrayDeque<Started>();
        int abreast = Math.min(launcher.machine().cores(), MOST_STARTING);
        ListIterator<PlanEntry> next = entries.listIterator();
        try (var forks = launcher.derive("probe", launcher.catalog(), List.of())) {
            while (deadline.allows(Duration.ZERO) && (next.hasNext() || !started.isEmpty())) {
                while (next.hasNext() && started.size() < abreast) {
                    started.add(start(forks, next.next(), String.valueOf(next.nextIndex())));
                }
                Started first = started.remove();
                finish(first).ifPresent(classes -> seen.put(first.entry.key(), classes));
            }
        } finally {
            for (Started unfinished : started) {
                unfinished.fork.close();
                Files.delete(unfinished.log);
            }
        }
        return seen;
    }

    private static Started start(ForkLauncher forks, PlanEntry entry, String name)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile("contend-classes", ".log");
        String flag = "-Xlog:class+load,class+init:file=\"" + log + "\":none:filecount=0";
        return new Started(entry, forks.start(entry.withJvmArgs(List.of(flag)), name), log);
    }

    private static Optional<LoadedClasses> finish(Started probe) throws IOException, InterruptedException {
        try (ForkedJvm fork = probe.fork) {
            fork.awaitReady();
            fork.beginTurn(ForkedJvm.Turn.LAST, ITERATION);
            fork.endTurn();
            String log = new String(Files.readAllBytes(probe.log), UTF_8);
            // A JVM that logs in other words must not seem to have loaded nothing.
            String generated = ChangeImpact.generatedClass(probe.entry);
            return Optional.of(new LoadedClasses(names(LOADED, log), names(INITIALIZED, log)))
                    .filter(classes -> classes.loaded().contains(generated));
        } catch (ForkFailedException e) {
            // It is then measured, which reports the failure.
            return Optional.empty();
        } finally {
            Files.delete(probe.log);
        }
    }

    private static Set<String> names(Pattern line, String log) {
        return line.matcher(log)
                .results()
                .map(match -> match.group(1).replace('.', '/'))
                .collect(Collectors.toSet());
    }
}
