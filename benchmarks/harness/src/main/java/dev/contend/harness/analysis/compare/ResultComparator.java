package dev.contend.harness.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.analysis.stats.Holm;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Matching;
import dev.contend.harness.model.Matching.Match;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Setup;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Percentages;
import dev.contend.harness.model.input.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two sources. The same input always gives the same comparison. */
public final class ResultComparator {
    /** The chance that a suite of unchanged benchmarks has a significant change for the worse; and again for the better. */
    static final double FALSE_ALARMS = 0.05;

    /** JMH leaves these out of a run in which the collector was idle, which is no gap. */
    private static final Pattern OMITTED_WITHOUT_COLLECTIONS = Pattern.compile("gc\\.(time|churn\\..*)");

    private final Policy policy;
    private final List<MetricVerdict> judgements = new ArrayList<>();
    private final List<MetricPair> pairs = new ArrayList<>();

    private int moved;

    private final Source base;
    private final Source candidate;

    private ResultComparator(Source base, Source candidate, Policy policy) {
        this.base = base;
        this.candidate = candidate;
        this.policy = policy;
    }

    /** Throws {@link InputException} if nothing can be compared, which must never look like a pass. */
    public static Comparison compare(Source base, Source candidate, Policy policy) {
        return compare(base, candidate, policy, List.of());
    }

    /** For a check, which has left out the results that the change cannot affect. */
    public static Comparison compare(Source base, Source candidate, Policy policy, List<ResultKey> unaffected) {
        return compare(base, candidate, policy, unaffected, true);
    }

    /** For a check that is under way, in which what is lacking may yet be measured. */
    public static Comparison interim(Source base, Source candidate, Policy policy) {
        return compare(base, candidate, policy, List.of(), false);
    }

    private static Comparison compare(
            Source base, Source candidate, Policy policy, List<ResultKey> unaffected, boolean complete) {
        for (Source source : List.of(base, candidate)) {
            if (source.ambiguity() != null) {
                throw new InputException(source.ambiguity());
            }
        }
        List<Match> all = Matching.of(base, candidate);
        List<Match> matches =
                all.stream().filter(match -> !policy.ignores(match.key())).toList();
        var judge = new ResultComparator(base, candidate, policy);
        matches.forEach(judge::sort);

        var notes = new ArrayList<>(SetupDifferences.differences(base, candidate, matches));
        if (judge.moved > 0) {
            notes.add(
                    "The distance between the cores differs in " + judge.moved + " of " + matches.size()
                            + " results. They are compared at a distance that both sides have, or not at all; --distance asks for one.");
        }
        if (complete
                && unaffected.isEmpty()
                && matches.stream()
                        .noneMatch(match -> match.candidate() != null
                                && (match.candidate().failure() != null
                                        || metric(match.base(), Metric.PRIMARY) != null))) {
            throw nothingInCommon(base, candidate, all, notes);
        }
        if (complete) {
            requireGatedMetrics(matches, policy);
        }
        judge.judgePairs();

        long assumed = judge.pairs.stream().filter(MetricPair::assumesNoise).count();
        if (assumed > 0) {
            notes.add(assumed + " of " + judge.pairs.size()
                    + " comparisons have only one fork or a summary, so a noise of "
                    + Percentages.describe(policy.forkNoise())
                    + " between forks was assumed (--fork-noise). Several forks give sharper verdicts.");
        }
        if (matches.size() < all.size()) {
            notes.add("Ignored by the project's settings: " + (all.size() - matches.size()) + " of " + all.size()
                    + " results.");
        }
        List<ResultKey> keys =
                Stream.concat(all.stream().map(Match::key), unaffected.stream()).toList();
        policy.rules().stream()
                .filter(rule -> keys.stream().noneMatch(rule::appliesTo))
                .forEach(rule -> notes.add(
                        "The pattern '" + rule.pattern() + "' in the project's settings matches no benchmark."));
        notes.addAll(base.warnings());
        notes.addAll(candidate.warnings());
        policy.accepted().stream()
                .filter(pattern -> keys.stream().noneMatch(key -> Policy.finds(pattern, key)))
                .forEach(pattern -> notes.add("The accepted pattern '" + pattern + "' matches no measured benchmark."));
        if (!judge.pairs.isEmpty() && !ranTogether(base, candidate)) {
            notes.add(
                    "Runs made at different times also differ by the machine's drift, which no test can see. 'contend check' measures both versions together.");
        }
        unaffected.forEach(key -> judge.judgements.add(judge.oneSided(key, Verdict.UNAFFECTED, null, null, "")));
        return new Comparison(judge.withGaps().stream().map(policy::excuse).toList(), policy, notes);
    }

    private static boolean ranTogether(Source base, Source candidate) {
        return sharedHeats(base).anyMatch(sharedHeats(candidate).collect(Collectors.toSet())::contains);
    }

    private static Stream<String> sharedHeats(Source source) {
        return source.results().stream()
                .flatMap(result -> result.primary().stream())
                .flatMap(metric -> metric.forks().stream())
                .flatMap(fork -> Stream.ofNullable(fork.heat()))
                .filter(heat -> heat.startsWith(ForkScore.SHARED_HEAT));
    }

    /** Gives a verdict where one side lacks a metric, and keeps the rest as pairs. */
    private void sort(Match match) {
        ResultKey key = match.key();
        Result old = match.base();
        Result now = match.candidate();
        Metric oldScore = metric(old, Metric.PRIMARY);
        Metric newScore = metric(now, Metric.PRIMARY);
        if (now == null) {
            judgements.add(missing(key, old));
        } else if (now.fault() != null) {
            boolean both = old != null && old.fault() != null;
            judgements.add(oneSided(
                    key,
                    both ? Verdict.UNMEASURED : Verdict.FAILED,
                    oldScore,
                    null,
                    (both ? "fails in the base too: " : "") + now.fault()));
        } else if (old == null && base.coverage() == Source.Coverage.CUT_SHORT) {
            judgements.add(oneSided(key, Verdict.UNMEASURED, null, newScore, cutShort(base)));
        } else if (old == null || old.failure() != null) {
            judgements.add(oneSided(key, Verdict.ADDED, null, newScore, baseRemark(old)));
        } else if (unlike(old, now) != null) {
            judgements.add(oneSided(key, Verdict.UNMEASURED, oldScore, null, requireNonNull(unlike(old, now))));
        } else if (Distance.differs(old.tripNanos(), now.tripNanos())) {
            sortAcrossDistances(key, old, now);
        } else {
            policy.metricsFor(key).forEach(name -> sortMetric(key, name, old, now));
        }
    }

    private void sortMetric(ResultKey key, String name, Result oldResult, Result newResult) {
        Metric old = metric(oldResult, name);
        Metric now = metric(newResult, name);
        if (old != null && now != null) {
            pairs.add(new MetricPair(key, old, now, List.of(oldResult, newResult), policy));
        } else if (old != null && !OMITTED_WITHOUT_COLLECTIONS.matcher(name).matches()) {
            judgements.add(oneSided(key, Verdict.UNMEASURED, old, null, "the new result lacks this metric"));
        } else if (old != null || now != null) {
            judgements.add(oneSided(key, now == null ? Verdict.REMOVED : Verdict.ADDED, old, now, ""));
        }
    }

    private MetricVerdict missing(ResultKey key, @Nullable Result old) {
        Metric score = metric(old, Metric.PRIMARY);
        return switch (candidate.coverage()) {
            case WHOLE -> oneSided(key, Verdict.REMOVED, score, null, baseRemark(old));
            case CUT_SHORT -> oneSided(key, Verdict.UNMEASURED, score, null, cutShort(candidate));
            case SCORES_ONLY ->
                policy.accepts(key)
                        ? oneSided(key, Verdict.ACCEPTED, score, null, "missing")
                        : oneSided(
                                key,
                                score == null ? Verdict.UNMEASURED : Verdict.FAILED,
                                score,
                                null,
                                "missing, and this input leaves out a benchmark that crashed; if it was removed, --accept it");
        };
    }

    private static String baseRemark(@Nullable Result old) {
        return old == null || old.failure() == null ? "" : "failed in the base: " + old.failure();
    }

    private static String cutShort(Source source) {
        return source.name() + " was cut short";
    }

    /** Why the two scores are not of the same thing; null if they are. */
    private static @Nullable String unlike(Result old, Result now) {
        if (old.fault() != null) {
            return "its score in the base is 0";
        }
        Setup before = old.setup();
        Setup after = now.setup();
        return before != null && after != null && before.measurementBatchSize() != after.measurementBatchSize()
                ? "an operation is a batch of " + after.measurementBatchSize() + " calls, and was one of "
                        + before.measurementBatchSize()
                : null;
    }

    /** A run that stopped midway may have some forks of everything. If no row shows the gap, they all do. */
    private List<MetricVerdict> withGaps() {
        for (Source source : List.of(base, candidate)) {
            String gap = cutShort(source);
            if (source.coverage() == Source.Coverage.CUT_SHORT
                    && judgements.stream().noneMatch(each -> each.remark().equals(gap))) {
                judgements.replaceAll(each -> each.verdict().outcome(policy.strict()) == GateOutcome.PASS
                        ? each.as(Verdict.UNMEASURED, gap)
                        : each);
            }
        }
        return judgements;
    }

    /** Compares the scores at a distance that both have, if there is one. Other metrics are kept for one distance only. */
    private void sortAcrossDistances(ResultKey key, Result base, Result candidate) {
        Optional<Distance> shared = Arrays.stream(Distance.values())
                .filter(distance ->
                        base.at(distance).isPresent() && candidate.at(distance).isPresent())
                .findFirst();
        String remark = "the base ran on " + base.distance().orElseThrow().word() + " cores, and this on "
                + candidate.distance().orElseThrow().word() + " ones";
        for (String name : policy.metricsFor(key)) {
            if (shared.isPresent() && name.equals(Metric.PRIMARY)) {
                pairs.add(new MetricPair(
                        key,
                        base.at(shared.get()).flatMap(Result::primary).orElseThrow(),
                        candidate.at(shared.get()).flatMap(Result::primary).orElseThrow(),
                        List.of(base, candidate),
                        policy));
            } else if (metric(base, name) != null) {
                judgements.add(oneSided(key, Verdict.UNMEASURED, metric(base, name), null, remark));
            }
        }
        moved++;
    }

    private static @Nullable Metric metric(@Nullable Result result, String name) {
        return result == null
                ? null
                : result.metric(name)
                        .filter(metric -> Double.isFinite(metric.estimate().value()))
                        .orElse(null);
    }

    private MetricVerdict oneSided(
            ResultKey key, Verdict verdict, @Nullable Metric base, @Nullable Metric candidate, String remark) {
        Metric known = base == null ? candidate : base;
        return new MetricVerdict(
                key,
                known == null ? Metric.PRIMARY : known.name(),
                known == null ? "" : known.unit(),
                known == null ? key.mode().better() : known.better(),
                base == null ? Double.NaN : base.estimate().value(),
                candidate == null ? Double.NaN : candidate.estimate().value(),
                Estimate.withoutInterval(Double.NaN),
                policy.thresholdFor(key),
                verdict,
                null,
                remark);
    }

    private void judgePairs() {
        pairs.stream()
                .filter(pair -> !pair.needsTest())
                .map(MetricPair::judgeUntested)
                .forEach(judgements::add);
        List<MetricPair> tested = pairs.stream().filter(MetricPair::needsTest).toList();
        MetricPair.shareNoise(tested);
        BitSet significant = Holm.significant(
                tested.stream().mapToDouble(MetricPair::chanceIfWorse).toArray(), FALSE_ALARMS);
        significant.or(Holm.significant(
                tested.stream().mapToDouble(MetricPair::chanceIfBetter).toArray(), FALSE_ALARMS));
        for (int i = 0; i < tested.size(); i++) {
            judgements.add(tested.get(i).judge(significant.get(i), FALSE_ALARMS / tested.size()));
        }
    }

    /** A gate on a metric that one side never has would pass for ever. */
    private static void requireGatedMetrics(List<Match> matches, Policy policy) {
        var wanted = new TreeSet<String>();
        var inBase = new TreeSet<String>();
        var inCandidate = new TreeSet<String>();
        for (Match match : matches) {
            Result base = match.base();
            Result candidate = match.candidate();
            if (base != null && candidate != null && base.failure() == null && candidate.failure() == null) {
                wanted.addAll(policy.metricsFor(match.key()));
                base.metrics().forEach(metric -> inBase.add(metric.name()));
                candidate.metrics().forEach(metric -> inCandidate.add(metric.name()));
            }
        }
        for (String name : wanted) {
            if (!inCandidate.contains(name)) {
                throw Spelling.unknown("No new result has the metric '" + name + "' to gate on", name, inCandidate);
            }
            if (!inBase.contains(name)) {
                throw new InputException("The base does not have the metric '" + name
                        + "' to gate on. Measure it again with the same profilers.");
            }
        }
    }

    private static InputException nothingInCommon(
            Source base, Source candidate, List<Match> all, List<String> differences) {
        if (base.results().stream().allMatch(result -> result.failure() != null)) {
            return new InputException(base.name() + " has no scores to compare with: every benchmark in it failed.");
        }
        boolean ignored = all.stream()
                .anyMatch(match -> metric(match.base(), Metric.PRIMARY) != null && match.candidate() != null);
        if (ignored) {
            return new InputException("The project's settings ignore every result that " + base.name() + " and "
                    + candidate.name() + " share.");
        }
        return new InputException(base.name() + " and " + candidate.name()
                + " have no result in common: benchmark, parameters, mode, threads and cores must all match.\nThe first has "
                + example(base) + ", the second " + example(candidate) + ". " + String.join(" ", differences));
    }

    private static String example(Source source) {
        ResultKey key = source.results().getFirst().key();
        return "'" + key.describe() + ", " + key.mode().shortName() + "'";
    }
}
