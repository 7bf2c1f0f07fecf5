package dev.contend.harness.analysis.compare;

import dev.contend.harness.analysis.profile.Explanation;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The outcome of comparing two sets of results.
 *
 * @param judgements kept with the worst first
 * @param notes what to bear in mind when reading them
 * @param explanations of regressions, where they were profiled
 */
public record Comparison(
        List<MetricVerdict> judgements, Policy policy, List<String> notes, Map<ResultKey, Explanation> explanations) {
    public Comparison {
        judgements = judgements.stream()
                .sorted(Comparator.comparing(MetricVerdict::verdict)
                        .thenComparingDouble(
                                each -> each.verdict() == Verdict.IMPROVED ? each.worsening() : -each.worsening()))
                .toList();
        notes = List.copyOf(notes);
    }

    public Comparison(List<MetricVerdict> judgements, Policy policy, List<String> notes) {
        this(judgements, policy, notes, Map.of());
    }

    public Comparison explainedBy(Map<ResultKey, Explanation> found) {
        return new Comparison(judgements, policy, notes, found);
    }

    /** A result that has regressed in several metrics is explained once, with the worst. */
    public Optional<Explanation> explanationOf(MetricVerdict metricVerdict) {
        return Optional.ofNullable(explanations.get(metricVerdict.key()))
                .filter(_ -> judgements.stream()
                        .filter(each -> each.key().equals(metricVerdict.key()))
                        .findFirst()
                        .equals(Optional.of(metricVerdict)));
    }

    /** The same with one more result, which has a verdict and no scores. */
    public Comparison plusUnmeasured(ResultKey key, Verdict verdict, String remark) {
        var unmeasured = new MetricVerdict(
                key,
                Metric.PRIMARY,
                "",
                key.mode().better(),
                Double.NaN,
                Double.NaN,
                Estimate.withoutInterval(Double.NaN),
                policy.thresholdFor(key),
                verdict,
                null,
                remark);
        return new Comparison(
                Stream.concat(judgements.stream(), Stream.of(policy.excuse(unmeasured)))
                        .toList(),
                policy,
                notes,
                explanations);
    }

    public Comparison plusNote(String note) {
        return new Comparison(
                judgements,
                policy,
                Stream.concat(notes.stream(), Stream.of(note)).toList(),
                explanations);
    }

    public boolean failsGate(MetricVerdict metricVerdict) {
        return metricVerdict.verdict().outcome(policy.strict()) != GateOutcome.PASS;
    }

    public GateOutcome outcome() {
        return judgements.stream()
                .map(metricVerdict -> metricVerdict.verdict().outcome(policy.strict()))
                .max(Comparator.naturalOrder())
                .orElse(GateOutcome.PASS);
    }

    public boolean passed() {
        return outcome() == GateOutcome.PASS;
    }

    public List<MetricVerdict> with(Verdict verdict) {
        return judgements.stream()
                .filter(metricVerdict -> metricVerdict.verdict() == verdict)
                .toList();
    }
}
