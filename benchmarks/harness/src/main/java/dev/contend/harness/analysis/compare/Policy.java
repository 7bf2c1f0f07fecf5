package dev.contend.harness.analysis.compare;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the gate watches, and how closely. Shares are fractions: 0.05 is 5%.
 *
 * @param metrics the secondary metrics to gate on
 * @param forkNoise the standard deviation between forks to assume where the input does not show it
 * @param rules exceptions for some benchmarks; a later one overrides an earlier
 * @param accepted the benchmarks that may be slower or gone, this once
 */
public record Policy(
        double threshold,
        List<String> metrics,
        boolean strict,
        double forkNoise,
        List<Rule> rules,
        List<Pattern> accepted) {
    public static final Policy DEFAULT = new Policy(0.05, List.of(), false, 0.10, List.of());

    public Policy(double threshold, List<String> metrics, boolean strict, double forkNoise, List<Rule> rules) {
        this(threshold, metrics, strict, forkNoise, rules, List.of());
    }

    /**
     * Settings for the benchmarks that a pattern finds. Null leaves a setting as it is.
     *
     * @param pattern searched for in the full name followed by the parameters, as in {@code a.Maps.get size=10}
     * @param metrics gated on as well as the policy's own
     */
    public record Rule(
            Pattern pattern,
            @Nullable Double threshold,
            List<String> metrics,
            @Nullable Boolean ignore) {
        boolean appliesTo(ResultKey key) {
            return finds(pattern, key);
        }
    }

    /** The command line wins over the whole file, its rules included. */
    public Policy overriddenBy(
            @Nullable Double newThreshold,
            List<String> newMetrics,
            @Nullable Boolean newStrict,
            @Nullable Double newForkNoise) {
        return new Policy(
                Objects.requireNonNullElse(newThreshold, threshold),
                newMetrics.isEmpty() ? metrics : newMetrics,
                Objects.requireNonNullElse(newStrict, strict),
                Objects.requireNonNullElse(newForkNoise, forkNoise),
                rules.stream()
                        .map(rule -> new Rule(
                                rule.pattern(),
                                newThreshold == null ? rule.threshold() : null,
                                newMetrics.isEmpty() ? rule.metrics() : List.of(),
                                rule.ignore()))
                        .toList(),
                accepted);
    }

    public Policy accepting(List<Pattern> more) {
        if (more.stream().anyMatch(pattern -> pattern.pattern().isBlank())) {
            throw new InputException("--accept: the pattern is empty. To accept everything, give '.'.");
        }
        return new Policy(
                threshold,
                metrics,
                strict,
                forkNoise,
                rules,
                Stream.concat(accepted.stream(), more.stream()).toList());
    }

    boolean accepts(ResultKey key) {
        return accepted.stream().anyMatch(pattern -> finds(pattern, key));
    }

    /** A failure with a known cause is never accepted: that is neither slower nor gone. */
    MetricVerdict excuse(MetricVerdict metricVerdict) {
        Verdict verdict = metricVerdict.verdict();
        return verdict != Verdict.FAILED && verdict.outcome(strict) != GateOutcome.PASS && accepts(metricVerdict.key())
                ? metricVerdict.as(Verdict.ACCEPTED, verdict.name().toLowerCase(Locale.ROOT))
                : metricVerdict;
    }

    public static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new InputException("'" + text + "' is not a regular expression: " + e.getDescription(), e);
        }
    }

    static boolean finds(Pattern pattern, ResultKey key) {
        var text = new StringBuilder(key.benchmark());
        key.params()
                .forEach((name, value) ->
                        text.append(' ').append(name).append('=').append(value));
        return pattern.matcher(key.benchmark()).find() || pattern.matcher(text).find();
    }

    public double thresholdFor(ResultKey key) {
        return last(key, Rule::threshold).orElse(threshold);
    }

    public boolean ignores(ResultKey key) {
        return last(key, Rule::ignore).orElse(false);
    }

    /** The primary metric first. */
    public List<String> metricsFor(ResultKey key) {
        var names = new LinkedHashSet<>(List.of(Metric.PRIMARY));
        Stream.concat(metrics.stream(), rulesFor(key).flatMap(rule -> rule.metrics().stream()))
                .forEach(name -> names.add(name.replaceFirst("^·", "")));
        return List.copyOf(names);
    }

    private <T> Optional<T> last(ResultKey key, Function<Rule, @Nullable T> setting) {
        return rulesFor(key)
                .flatMap(rule -> Stream.<T>ofNullable(setting.apply(rule)))
                .reduce((_, later) -> later);
    }

    private Stream<Rule> rulesFor(ResultKey key) {
        return rules.stream().filter(rule -> rule.appliesTo(key));
    }
}
