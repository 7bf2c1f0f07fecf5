package dev.contend.harness.measure.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.Shard;
import dev.contend.harness.model.run.VmSetup;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Everything that a run will measure.
 *
 * @param contenderParam the parameter that names the code under test, which a hang or a wrong result disqualifies
 * @param notes what the user should know before it starts
 * @param vms the JVM for each value of the parameter {@value VmSetup#PARAM}; empty if the run has only one
 */
public record Plan(
        List<PlanEntry> entries,
        String versus,
        String contenderParam,
        List<Matchup> matchups,
        List<String> notes,
        Map<String, Catalog> vms) {
    public Plan(
            List<PlanEntry> entries, String versus, String contenderParam, List<Matchup> matchups, List<String> notes) {
        this(entries, versus, contenderParam, matchups, notes, Map.of());
    }

    public Versus rivalry() {
        return Versus.of(versus, entries.stream().map(PlanEntry::key));
    }

    /** The entries, grouped so that each group differs only in its contender. */
    public List<List<PlanEntry>> cases() {
        Versus rivalry = rivalry();
        return List.copyOf(entries.stream()
                .collect(groupingBy(entry -> rivalry.caseOf(entry.key()), LinkedHashMap::new, toList()))
                .values());
    }

    /** Results of this plan, ready to be ranked. */
    public Results arrange(Results results) {
        return rivalry().arrange(results.all(), matchups);
    }

    /** Empty if the run has only one JVM. */
    public Optional<Catalog> vmOf(PlanEntry entry) {
        return Optional.ofNullable(entry.key().params().get(VmSetup.PARAM)).map(vms::get);
    }

    /** The same, with only these entries. */
    public Plan keeping(Predicate<PlanEntry> wanted) {
        return of(entries.stream().filter(wanted));
    }

    /** The same, with these entries too. */
    public Plan plus(List<PlanEntry> more) {
        return of(Stream.concat(entries.stream(), more.stream()));
    }

    private Plan of(Stream<PlanEntry> others) {
        return new Plan(others.toList(), versus, contenderParam, matchups, notes, vms);
    }

    public Set<ResultKey> keys() {
        return entries.stream().map(PlanEntry::key).collect(Collectors.toSet());
    }

    /** For comparing two versions of a user's benchmarks: see {@link Pace#finelyInterleaved}. */
    public Plan finelyInterleaved() {
        return of(entries.stream()
                .map(entry -> entry.ownWorkers() || entry.pairing() == Pairing.FORKS
                        ? entry
                        : entry.at(entry.pace().finelyInterleaved())));
    }

    public int forks() {
        return entries.stream().mapToInt(PlanEntry::forks).sum();
    }

    public Duration estimate() {
        return entries.stream()
                .map(entry -> entry.estimate().multipliedBy(entry.forks()))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** For one fork of each. */
    public static Duration estimateOfHeat(List<PlanEntry> entries) {
        return entries.stream().map(entry -> entry.estimate()).reduce(Duration.ZERO, Duration::plus);
    }

    /** A shard's entries. Groups stay whole; the longest go first, each to the part with the least so far. */
    public static Predicate<PlanEntry> shareOf(Shard shard, List<List<PlanEntry>> groups) {
        long[] load = new long[shard.count()];
        var mine = new HashSet<ResultKey>();
        for (List<PlanEntry> group : groups.stream()
                .sorted(Comparator.comparingLong(Plan::nanos).reversed())
                .toList()) {
            int lightest = IntStream.range(0, shard.count())
                    .boxed()
                    .min(Comparator.comparingLong(part -> load[part]))
                    .orElseThrow();
            load[lightest] += nanos(group);
            if (lightest == shard.index() - 1) {
                group.forEach(entry -> mine.add(entry.key()));
            }
        }
        return entry -> mine.contains(entry.key());
    }

    private static long nanos(List<PlanEntry> group) {
        return group.stream()
                .mapToLong(entry -> entry.estimate().toNanos() * entry.forks())
                .sum();
    }
}
