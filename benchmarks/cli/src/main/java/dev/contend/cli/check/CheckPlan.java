package dev.contend.cli.check;

import dev.contend.cli.common.BuiltInSuites;
import dev.contend.cli.run.ResumeChecks;
import dev.contend.cli.run.ValidatedPlan;
import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.format.folder.ResumeState;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.impact.BenchmarkOverlay;
import dev.contend.harness.measure.impact.ChangeImpact;
import dev.contend.harness.measure.impact.Impact;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.Shard;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a check measures on each side.
 *
 * @param borrowed the entries of the base's plan that it has only through {@code overlay}, with the candidate's benchmarks
 */
public record CheckPlan(Side base, Side candidate, Set<ResultKey> borrowed, Catalog overlay) {

    /**
     * One version.
     *
     * @param commit null for a jar that was given, and for the working tree
     * @param isHere whether it is the caller's working tree
     */
    public record Side(ValidatedPlan run, @Nullable String commit, boolean isHere) {
        ResumeState initialState(Machine machine) throws IOException {
            return isHere
                    ? ResumeChecks.initialState(run, machine)
                    : ResumeChecks.initialState(run, machine, commit, false);
        }
    }

    public static CheckPlan of(Versions versions, Policy policy, BuiltInSuites builtIn, Machine machine)
            throws IOException, InterruptedException {
        Predicate<PlanEntry> watched = entry -> !policy.ignores(entry.key());
        ValidatedPlan candidate = ValidatedPlan.of(versions.candidate(), builtIn, machine)
                .forCheck()
                .keeping(watched);
        ValidatedPlan base = ValidatedPlan.ofOlder(versions.base(), builtIn, machine)
                .forCheck()
                .keeping(watched);
        Set<ResultKey> older = base.plan().keys();
        Shard shard = candidate.options().get(RunOption.SHARD);
        if (shard != null) {
            // Only what both have is dealt out, so that no part is left with nothing to compare. The first gets the
            // rest.
            Plan shared = candidate.plan().keeping(entry -> older.contains(entry.key()));
            Set<ResultKey> dealt = shared.keys();
            Predicate<PlanEntry> mine = Plan.shareOf(
                            shard, shared.entries().stream().map(List::of).toList())
                    .or(entry -> shard.index() == 1 && !dealt.contains(entry.key()));
            base = base.keeping(mine);
            candidate = candidate.keeping(mine);
        }
        Plan added = candidate.plan().keeping(entry -> !older.contains(entry.key()));
        return new CheckPlan(
                new Side(
                        new ValidatedPlan(
                                base.options(),
                                base.catalog(),
                                base.plan()
                                        .plus(added.entries().stream()
                                                .map(PlanEntry::apart)
                                                .toList())),
                        versions.baseCommit(),
                        false),
                new Side(candidate, versions.candidateCommit(), versions.candidateIsHere()),
                added.keys(),
                added.entries().isEmpty()
                        ? base.catalog()
                        : BenchmarkOverlay.over(base.catalog(), candidate.catalog()));
    }

    /** For two versions that have the same entries. */
    public static CheckPlan of(Side base, Side candidate) {
        return new CheckPlan(base, candidate, Set.of(), base.run.catalog());
    }

    public List<PlanEntry> entries() {
        return candidate.run.plan().entries();
    }

    /**
     * For the benchmarks that are to be compared. A borrowed one that runs nothing of the base's is not: it is just new.
     *
     * @param all whether to take the others as affected, whatever the builds show
     */
    public Map<ResultKey, Impact> impacts(boolean all, ChangeImpact.Probe probe)
            throws IOException, InterruptedException {
        Plan own = base.run.plan().keeping(entry -> !borrowed.contains(entry.key()));
        var impacts = new HashMap<ResultKey, Impact>();
        if (!borrowed.isEmpty()) {
            List<PlanEntry> added = entries().stream()
                    .filter(entry -> borrowed.contains(entry.key()))
                    .toList();
            impacts.putAll(ChangeImpact.of(overlay, added, candidate.run.catalog(), added, probe));
            impacts.values().removeIf(Impact.NONE::equals);
        }
        if (all) {
            own.keys().forEach(key -> impacts.put(key, new Impact(Impact.Level.DOUBTED, "all are measured")));
        } else {
            impacts.putAll(
                    ChangeImpact.of(base.run.catalog(), own.entries(), candidate.run.catalog(), entries(), probe));
        }
        return impacts;
    }

    Function<PlanEntry, ForkLauncher> launchersOfBase(ForkLauncher own) throws IOException {
        ForkLauncher overlaid = borrowed.isEmpty() ? own : own.derive("added", overlay);
        return entry -> borrowed.contains(entry.key()) ? overlaid : own;
    }
}
