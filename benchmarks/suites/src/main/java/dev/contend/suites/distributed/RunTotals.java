package dev.contend.suites.distributed;

import dev.contend.agent.SelfTimed;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.simulation.Experiment;
import dev.contend.simulation.Formula;
import dev.contend.simulation.RunSummary;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds up the runs of one turn. An operation is an entry, an election or a committed transaction. */
final class RunTotals {
    private static final String FOR_EACH = "#/op";

    private final Testbed testbed;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final Map<String, DoubleSummaryStatistics> ratings = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private Optional<Formula> formula = Optional.empty();
    private long operations;
    private long nanos;
    private long ticks;

    RunTotals(Testbed testbed) {
        this.testbed = testbed;
    }

    void add(Experiment finished, RunSummary run, long wallNanos) {
        operations += finished.completed();
        formula = finished.formula();
        count(MetricDescriptor.MESSAGES, run.messages());
        if (testbed.hasVirtualTime()) {
            ticks += run.time();
            nanos += wallNanos;
        } else {
            // The network's own clock leaves out what it does before and after a run.
            nanos += run.time();
        }
    }

    /** Events that are reported for each operation. */
    void count(String metric, long events) {
        counts.merge(metric, events, Long::sum);
    }

    /** A figure without a unit, which is reported as the mean of the runs. */
    void rate(String metric, double value) {
        ratings.computeIfAbsent(metric, _ -> new DoubleSummaryStatistics()).accept(value);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    long operations() {
        return operations;
    }

    long nanos() {
        return nanos;
    }

    List<MetricValue> figures() {
        var figures = new ArrayList<MetricValue>();
        counts.forEach((metric, sum) -> figures.add(new MetricValue(metric, forEach(sum), FOR_EACH)));
        formula.ifPresent(
                theory -> figures.add(new MetricValue(MetricDescriptor.EXPECTED_MESSAGES, theory.value(), FOR_EACH)));
        ratings.forEach((metric, values) -> figures.add(new MetricValue(metric, values.getAverage(), "")));
        if (testbed.hasVirtualTime()) {
            figures.add(new MetricValue(MetricDescriptor.VIRTUAL_TIME, forEach(ticks) / Simulator.T, "T/op"));
        }
        return figures;
    }

    private double forEach(long sum) {
        return (double) sum / (double) operations;
    }

    SelfTimed.Report report() {
        var report = new SelfTimed.Report(operations, (double) nanos, operations);
        figures().forEach(figure -> report.with(figure.metric(), figure.value(), figure.unit()));
        warnings.forEach(report::warn);
        return report;
    }

    /** One value of a secondary metric. */
    record MetricValue(String metric, double value, String unit) {}
}
