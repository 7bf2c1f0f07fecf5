package dev.contend.harness.report;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Setup;
import dev.contend.harness.report.page.Report;
import java.util.List;
import java.util.function.UnaryOperator;

/** Takes what would give away a machine out of a report's free text, since a page gets published. Names stay. */
public record Redaction(UnaryOperator<String> rule) {
    public Report of(Report report) {
        Results results = report.results();
        Comparison comparison = report.comparison();
        return new Report(
                rule.apply(report.title()),
                new Results(
                        results.all().stream().map(this::of).toList(),
                        results.versus(),
                        results.matchups(),
                        results.traits()),
                comparison == null
                        ? null
                        : new Comparison(
                                comparison.judgements().stream().map(this::of).toList(),
                                comparison.policy(),
                                of(comparison.notes()),
                                comparison.explanations()),
                report.history(),
                report.environment(),
                report.command(),
                of(report.warnings()),
                report.base(),
                report.glossaries());
    }

    private Result of(Result result) {
        Setup setup = result.setup();
        String failure = result.failure();
        return new Result(
                result.key(),
                result.metrics(),
                result.latencies(),
                setup == null ? null : of(setup),
                failure == null ? null : rule.apply(failure),
                of(result.warnings()));
    }

    private Setup of(Setup s) {
        return new Setup(
                s.jmhVersion(),
                s.jdkVersion(),
                s.vmName(),
                s.vmVersion(),
                of(s.jvmArgs()),
                s.warmupIterations(),
                s.warmupTime(),
                s.warmupBatchSize(),
                s.measurementTime(),
                s.measurementBatchSize());
    }

    private MetricVerdict of(MetricVerdict j) {
        return new MetricVerdict(
                j.key(),
                j.metric(),
                j.unit(),
                j.better(),
                j.base(),
                j.candidate(),
                j.change(),
                j.threshold(),
                j.verdict(),
                j.outlook(),
                rule.apply(j.remark()));
    }

    private List<String> of(List<String> texts) {
        return texts.stream().map(rule).toList();
    }
}
