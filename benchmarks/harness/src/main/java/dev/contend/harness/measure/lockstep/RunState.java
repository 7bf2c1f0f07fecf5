package dev.contend.harness.measure.lockstep;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contend.harness.analysis.stats.VariancePrior;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.ForkFailure;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.ForkRecord.MetricSample;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.HeatRecord;
import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.run.VmSetup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forks of a run so far: what they add up to, and what is left to do. */
public final class RunState {
    private final Plan plan;
    private final Catalog catalog;
    private final @Nullable Distance asked;
    private final Map<ResultKey, PlanEntry> entries = new HashMap<>();
    private final List<HeatRecord> heats = new ArrayList<>();
    private final Map<ResultKey, List<HeatFork>> forks = new HashMap<>();
    private final Map<Contender, String> disqualified = new HashMap<>();

    private record Contender(
            String suite, String name, @Nullable String vm) {}

    /** Takes the core distance that the user wants the scores from, if any. */
    public RunState(Plan plan, Catalog catalog, @Nullable Distance asked) {
        this.asked = asked;
        this.plan = plan;
        this.catalog = catalog;
        plan.entries().forEach(entry -> entries.put(entry.key(), entry));
    }

    public void add(HeatRecord heat) {
        heats.add(heat);
        for (ForkRecord fork : heat.forks()) {
            var filed = new HeatFork(fork, heat.forks().size() > 1 ? String.valueOf(heat.number()) : heat.sharedAs());
            forks.computeIfAbsent(fork.key(), _ -> new ArrayList<>()).add(filed);
            ForkFailure failure = fork.failure();
            if (failure != null && failure.disqualifies()) {
                String where = fork.key().without(plan.contenderParam()).describe();
                contenderOf(requireNonNull(entries.get(fork.key())))
                        .ifPresent(contender -> disqualified.putIfAbsent(
                                contender, "disqualified in " + where + ": " + failure.cause()));
            }
        }
    }

    public List<HeatRecord> heats() {
        return List.copyOf(heats);
    }

    public int nextHeatNumber() {
        return heats.isEmpty() ? 1 : heats.getLast().number() + 1;
    }

    /** Whether the entry still lacks its fork of this round. One that has failed gets no more. */
    boolean needs(PlanEntry entry, int round) {
        return failureOf(entry).isEmpty() && forksOf(entry) <= round;
    }

    /** The plan's estimate for the forks that are still needed. */
    public Duration remaining() {
        return plan.entries().stream()
                .filter(entry -> failureOf(entry).isEmpty())
                .map(entry -> entry.estimate().multipliedBy(Math.max(0, entry.forks() - forksOf(entry))))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** A result for each entry that has a fork or has failed, in the plan's order. */
    public Results results() {
        var counting = new HashMap<ResultKey, CountingForks>();
        plan.cases()
                .forEach(rivals -> counting.putAll(CountingForks.of(
                        rivals.stream()
                                .filter(entry -> !hasFailed(entry) && forksOf(entry) > 0)
                                .map(this::filed)
                                .toList(),
                        asked)));
        var results = new ArrayList<Result>();
        for (PlanEntry entry : plan.entries()) {
            Optional<String> failure = failureOf(entry);
            if (failure.isPresent()) {
                results.add(Result.failed(entry.key(), failure.get()));
            } else if (!filed(entry).isEmpty()) {
                results.add(sumUp(entry, requireNonNull(counting.get(entry.key()))));
            }
        }
        return new Results(VariancePrior.moderate(results, plan.versus()), plan.versus(), plan.matchups());
    }

    public int forksOf(PlanEntry entry) {
        return filed(entry).size();
    }

    public boolean hasFailed(PlanEntry entry) {
        return failureOf(entry).isPresent();
    }

    private List<HeatFork> filed(PlanEntry entry) {
        return forks.getOrDefault(entry.key(), List.of());
    }

    private Optional<String> failureOf(PlanEntry entry) {
        return filed(entry).stream()
                .flatMap(filed -> Stream.ofNullable(filed.fork().failure()))
                .map(ForkFailure::cause)
                .findFirst()
                .or(() -> contenderOf(entry).map(disqualified::get));
    }

    private Optional<Contender> contenderOf(PlanEntry entry) {
        return Optional.ofNullable(entry.key().params().get(plan.contenderParam()))
                .map(name ->
                        new Contender(entry.suite(), name, entry.key().params().get(VmSetup.PARAM)));
    }

    private Result sumUp(PlanEntry entry, CountingForks counting) {
        List<HeatFork> filed = counting.forks();
        var scores = new LinkedHashMap<String, List<ForkScore>>();
        var units = new HashMap<String, String>();
        for (HeatFork each : filed) {
            for (MetricSample reading : each.fork().readings()) {
                units.put(reading.name(), reading.unit());
                scores.computeIfAbsent(reading.name(), _ -> new ArrayList<>())
                        .add(new ForkScore(reading.score(), reading.iterations(), each.heat()));
            }
        }
        var metrics = new ArrayList<Metric>();
        scores.forEach((name, ofForks) -> {
            String unit = requireNonNull(units.get(name));
            Direction better = name.equals(Metric.PRIMARY)
                    ? entry.key().mode().better()
                    : MetricDescriptor.directionOf(name, unit);
            metrics.add(Metric.of(name, unit, better, ofForks));
        });
        counting.scoreElsewhere(metrics.getFirst()).ifPresent(metrics::add);
        List<ForkRecord> records = filed.stream().map(HeatFork::fork).toList();
        return new Result(
                entry.key(),
                metrics,
                records.stream()
                        .flatMap(fork -> Stream.ofNullable(fork.latencies()))
                        .map(Latencies::new)
                        .toList(),
                setup(entry, Collections.max(records, Comparator.comparingInt(ForkRecord::warmups))),
                null,
                records.stream()
                        .flatMap(fork -> fork.warnings().stream())
                        .distinct()
                        .toList());
    }

    private Setup setup(PlanEntry entry, ForkRecord longest) {
        Catalog vm = plan.vmOf(entry).orElse(catalog);
        return new Setup(
                vm.jmhVersion(),
                vm.jdkVersion(),
                vm.vmName(),
                vm.vmVersion(),
                ForkLauncher.jvmArgs(entry),
                longest.warmups(),
                requireNonNullElse(longest.warmupTurn(), entry.pace().warmupTime()),
                entry.benchmark().warmupBatchSize(),
                requireNonNullElse(longest.turn(), entry.pace().iterationTime()),
                entry.benchmark().batchSize());
    }

    /** A fork with the name of its heat, which is null if it ran alone. */
    record HeatFork(ForkRecord fork, @Nullable String heat) {
        Optional<HeatFork> at(Distance distance) {
            return fork.at(distance).map(there -> new HeatFork(there, heat));
        }

        HeatFork withWarning(String warning) {
            return new HeatFork(fork.withWarning(warning), heat);
        }
    }
}
