package dev.contend.cli.common;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.measure.plan.BenchmarkInfo;
import dev.contend.harness.measure.plan.Budget;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Plan;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.measure.plan.Selection;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.run.Pairing;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** What {@code list} and {@code run --dry-run} print. */
public final class PlanText {
    private PlanText() {}

    public static String summary(Plan plan, Optional<Budget> budget) {
        String time = budget.map(given -> given.isFirm()
                        ? "until settled, for up to " + Durations.describe(given.time())
                        : "about " + Durations.describe(given.expected()))
                .orElse("about " + Durations.describe(plan.estimate()));
        boolean unknownCode = plan.entries().stream().anyMatch(entry -> !entry.ownWorkers())
                && budget.filter(Budget::isFirm).isEmpty();
        return count(plan.cases().size(), "case") + ", " + count(plan.forks(), "fork")
                + (budget.isPresent() ? " or more, " : ", ") + time
                + (unknownCode ? " if the code warms up quickly" : "");
    }

    public static String cases(Plan plan, Optional<Budget> budget) {
        var text = new StringBuilder();
        Versus versus = plan.rivalry();
        for (List<PlanEntry> entries : plan.cases()) {
            PlanEntry first = entries.getFirst();
            text.append(versus.caseOf(first.key()).describe())
                    .append(" (" + first.key().mode().shortName() + ")\n  ");
            if (versus.contenderIn(first.key()).isPresent()) {
                text.append(entries.stream()
                                .flatMap(entry -> versus.contenderIn(entry.key()).stream())
                                .collect(joining(", ")))
                        .append("\n  ");
            }
            Pace pace = first.pace();
            text.append(count(first.forks(), "fork"))
                    .append(
                            first.pairing() == Pairing.LOCKSTEP && entries.size() > 1
                                    ? " each, in lockstep; "
                                    : ", one at a time; ")
                    .append(count(pace.iterations(), "iteration"))
                    .append(
                            pace.iterationTime().isZero()
                                    ? ""
                                    : " of " + pace.iterationTime().toMillis() + " ms")
                    .append('\n');
        }
        return text.append('\n').append(summary(plan, budget)).append('\n').toString();
    }

    public static String suites(List<String> patterns, List<Suite> suites) {
        Set<String> chosen = Selection.ofSuites(patterns, suites);
        var text = new StringJoiner("\n");
        for (Suite suite : suites) {
            var benchmarks = Selection.benchmarksOf(suite).stream()
                    .filter(chosen::contains)
                    .map(ResultKey::shortName)
                    .toList();
            if (!benchmarks.isEmpty()) {
                text.add(describe(suite, benchmarks));
            }
        }
        return text.toString();
    }

    public static String benchmarks(List<String> patterns, Catalog catalog) {
        var text = new StringBuilder();
        for (BenchmarkInfo benchmark : Selection.ofJar(patterns, catalog)) {
            text.append(benchmark.name() + " (" + benchmark.mode().shortName() + ")\n");
            benchmark
                    .params()
                    .forEach((name, values) -> text.append("  " + name + ": " + String.join(", ", values) + "\n"));
        }
        return text.toString();
    }

    private static String describe(Suite suite, List<String> benchmarks) {
        var text = new StringBuilder(suite.name() + ": " + suite.question() + "\n");
        text.append("  Benchmarks\n");
        benchmarks.forEach(benchmark -> text.append("    " + benchmark + "\n"));
        if (!suite.contenders().isEmpty()) {
            text.append("  Contenders (-p impl=NAME,... or -p impl=all)\n");
            suite.contenders().forEach((name, meaning) -> text.append(row(name, meaning)));
            suite.entrantTypes().forEach(type -> text.append(row("--impl CLASS", "your own " + type.getName())));
        }
        if (!suite.parameters().isEmpty()) {
            text.append("  Parameters (-p NAME=VALUE,...)\n");
            suite.parameters()
                    .forEach(parameter ->
                            text.append(row(parameter.name(), parameter.meaning() + ": " + parameter.range())));
        }
        return text.toString();
    }

    private static String row(String name, String meaning) {
        return String.format(Locale.ROOT, "    %-19s %s\n", name, meaning);
    }

    private static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
