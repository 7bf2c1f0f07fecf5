package dev.contend.cli.run;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.analysis.stats.RepeatedLooks;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Percentages;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import dev.contend.harness.model.run.VmSetup;
import dev.contend.harness.report.answer.Conclusions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a run tells its user to do next, and what its words mean. */
record RunAdvice(ValidatedPlan run, List<Suite> suites) {
    private static final Set<RunOption<?>> NOT_REPEATED = Set.of(
            RunOption.PATTERNS,
            RunOption.FORKS,
            RunOption.BUDGET,
            RunOption.SEED,
            RunOption.SHARD,
            RunOption.PROFILERS);

    /** Measures these contenders of one case and nothing else, with the time for as many heats as a case can get. */
    String settling(List<Result> contenders) {
        RunOptions options = run.options();
        Versus versus = run.plan().rivalry();
        ResultKey key = contenders.getFirst().key();
        var params = new TreeMap<String, List<String>>();
        key.params()
                .keySet()
                .forEach(name -> params.put(
                        name,
                        contenders.stream()
                                .map(each -> each.key().params().get(name))
                                .distinct()
                                .toList()));
        Set<ResultKey> keys = contenders.stream().map(Result::key).collect(Collectors.toSet());
        Duration heat = Plan.estimateOfHeat(run.plan()
                .keeping(entry -> keys.contains(versus.asContender(entry.key())))
                .entries());
        String pattern = key.shortName();
        if (versus.isNamePart()) {
            pattern = pattern.replace("*", "(" + String.join("|", requireNonNull(params.remove(versus.name()))) + ")");
        }
        if (options.has(RunOption.VMS)) {
            List<String> names = requireNonNull(params.remove(VmSetup.PARAM));
            options = options.withAll(
                    RunOption.VMS,
                    options.all(RunOption.VMS).stream()
                            .filter(vm -> names.contains(vm.name()))
                            .toList());
        }
        RunOptions again = options.withParams(params)
                .withAll(RunOption.THREADS, key.threads() == null ? List.of() : List.of(key.threads()))
                .withAll(RunOption.CORES, key.cores() == null ? List.of() : List.of(key.cores()));
        var words = new ArrayList<>(
                List.of("contend", "run", (versus.isNamePart() ? "\\b" : "") + pattern.replace("$", "\\$") + "$"));
        for (RunOption<?> option : RunOption.all()) {
            for (Object value : NOT_REPEATED.contains(option) ? List.of() : again.all(option)) {
                words.addAll(Arguments.option(option.shortestFlag(), option.format(value)));
            }
        }
        words.addAll(List.of("--budget", (heat.multipliedBy(RepeatedLooks.MOST).toMinutes() + 1) + "m"));
        return words.stream().map(Arguments::quote).collect(Collectors.joining(" "));
    }

    /** The end of the output; empty if there is nothing to say. */
    String closing(Results results) {
        return block("How to read this", glossary(results)) + block("In short", Conclusions.of(results));
    }

    private static String block(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : lines.stream()
                        .map(line -> "  " + line + "\n")
                        .collect(Collectors.joining("", "\n" + heading + "\n", ""));
    }

    private List<String> glossary(Results results) {
        var meanings = new LinkedHashMap<String, String>();
        for (PlanEntry entry : run.plan().entries()) {
            suites.stream()
                    .filter(suite -> suite.name().equals(entry.suite()))
                    .flatMap(suite -> suite.parameters().stream())
                    .filter(parameter -> parameter.choices().isEmpty()
                            && entry.key().params().containsKey(parameter.name()))
                    .forEach(parameter -> meanings.putIfAbsent(parameter.name(), parameter.meaning()));
        }
        MetricDescriptor.indices().forEach((name, index) -> {
            if (results.all().stream().anyMatch(result -> result.metric(name).isPresent())) {
                meanings.put(name, index.glossary());
            }
        });
        if (results.all().stream().anyMatch(result -> result.distance().isPresent())) {
            meanings.put(
                    "near, far", "whether the cores shared a cache, by the time that a cache line took between them");
        }
        if (results.byCase().size() < results.all().size()) {
            meanings.put("tie", "shown to be equal within " + Percentages.describe(Ratio.THRESHOLD));
        }
        return meanings.entrySet().stream()
                .map(each -> String.format(Locale.ROOT, "%-10s %s", each.getKey(), each.getValue()))
                .toList();
    }
}
