package dev.contend.harness.measure.profile;

import static java.util.Objects.requireNonNull;

import dev.contend.agent.Sampler;
import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.analysis.profile.Explanation;
import dev.contend.harness.analysis.profile.ProfileDiff;
import dev.contend.harness.analysis.profile.StackSamples;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.fork.JavaCommand;
import dev.contend.harness.measure.impact.BuildDiff;
import dev.contend.harness.measure.lockstep.BudgetScheduler;
import dev.contend.harness.measure.lockstep.ForkPair;
import dev.contend.harness.measure.lockstep.Heat;
import dev.contend.harness.measure.lockstep.TimeLimit;
import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.measure.plan.Catalog;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Units;
import dev.contend.harness.model.input.Privacy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** The profiled pairs of one regressed benchmark. They are never saved with the scores. */
public final class RegressionProfiler implements BudgetScheduler.Case {
    /** What to keep time for: the least pairs, and as much again for the profiler's overhead or a third pair. */
    public static final int USUAL_PAIRS = 4;

    private static final int LEAST_PAIRS = 2;
    private static final int MOST_PAIRS = 6;

    /** It stops once the methods named account for this much of the regression. */
    private static final double ENOUGH = 0.6;

    /** What JMH's workers may allocate in an iteration by themselves. */
    private static final double BYTES_OF_AN_ITERATION = 4096;

    /** Or the time of an inlined method would go to the next safepoint, in whatever method that is. */
    private static final List<String> FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    /** With more changed methods than this kept from being inlined, it would be another program that is profiled. */
    private static final int MOST_OUTLINED = 100;

    private final ForkPair measured;
    private final double regression;
    private final long seed;
    private final String name;
    private final ProfileDiff profiles;

    /**
     * With the changed methods not inlined, on both sides. The compiler can lose an inlined method's frame, and the stalls
     * that it causes land on the instructions round it. It is the second choice, since it hides a loss of inlining.
     */
    private final ProfileDiff outlined;

    /** Empty if there are too many. */
    private final List<String> changedMethods;

    private int heats;
    private @Nullable Duration lastTime;
    private @Nullable String failure;

    private RegressionProfiler(ForkPair measured, MetricVerdict score, BuildDiff diff, String name, long seed) {
        this.measured = measured;
        this.name = name;
        this.seed = seed;
        double base = nanosOf(score.base(), score.unit(), score.key());
        regression = nanosOf(score.candidate(), score.unit(), score.key()) - base;
        profiles = new ProfileDiff(base, frame -> diff.changes(frame.className(), frame.method()));
        outlined = new ProfileDiff(base, frame -> diff.changes(frame.className(), frame.method()));
        // The JVM refuses to start if a command has a name that only other languages allow.
        List<String> changed = diff.changedMethods()
                .filter(method -> method.matches("[\\w.$]+(<init>)?"))
                .limit(MOST_OUTLINED + 1)
                .toList();
        changedMethods = changed.size() > MOST_OUTLINED ? List.of() : changed;
        failure = !Machine.isLinuxOrMac()
                ? "that takes Linux or macOS"
                : Double.isNaN(regression) ? "its score is not a time or a rate" : null;
    }

    /**
     * Adds an explanation for each regression, the worst first.
     *
     * @param firm whether the deadline holds for the worst too
     */
    public static Comparison explain(
            Comparison comparison, List<ForkPair> regressed, long seed, TimeLimit deadline, boolean firm)
            throws IOException, InterruptedException {
        var diffs = new HashMap<Catalog, BuildDiff>();
        try {
            var profilers = new LinkedHashMap<ResultKey, RegressionProfiler>();
            for (ForkPair pair : regressed) {
                ResultKey key = pair.candidate().entry().key();
                Catalog base = pair.base().launcher().catalog();
                if (!diffs.containsKey(base)) {
                    diffs.put(
                            base,
                            new BuildDiff(base, pair.candidate().launcher().catalog()));
                }
                MetricVerdict score = comparison.judgements().stream()
                        .filter(each -> each.key().equals(key) && each.metric().equals(Metric.PRIMARY))
                        .findFirst()
                        .orElseThrow();
                var profiler = new RegressionProfiler(
                        pair, score, requireNonNull(diffs.get(base)), "profile" + (profilers.size() + 1), seed);
                BudgetScheduler.inRounds(
                        List.of(profiler),
                        _ -> LEAST_PAIRS,
                        firm || !profilers.isEmpty() ? deadline : TimeLimit.never());
                profilers.put(key, profiler);
            }
            BudgetScheduler.inRounds(profilers.values(), each -> each.isExplained() ? 0 : MOST_PAIRS, deadline);
            var explanations = new HashMap<ResultKey, Explanation>();
            profilers.forEach((key, profiler) -> explanations.put(key, profiler.explanation()));
            return comparison.explainedBy(explanations);
        } finally {
            for (BuildDiff diff : diffs.values()) {
                diff.close();
            }
        }
    }

    private Explanation explanation() {
        if (profiles.pairs() == 0) {
            return Explanation.none("not profiled: " + Objects.requireNonNullElse(failure, "the budget left no time"));
        }
        return (!blamesOneChange(profiles) && blamesOneChange(outlined) ? outlined : profiles).explain(regression);
    }

    private boolean blamesOneChange(ProfileDiff diff) {
        return diff.pairs() > 0
                && diff.explain(regression).causes().stream()
                        .limit(1)
                        .anyMatch(cause -> changedMethods.contains(cause.name())
                                && cause.change().value() >= ENOUGH * regression);
    }

    private boolean outlinesNext() {
        return heats >= LEAST_PAIRS
                && heats < 2 * LEAST_PAIRS
                && !changedMethods.isEmpty()
                && !blamesOneChange(profiles);
    }

    private boolean isExplained() {
        return !outlinesNext()
                && explanation().causes().stream()
                                .mapToDouble(cause -> cause.change().value())
                                .sum()
                        >= ENOUGH * regression;
    }

    @Override
    public int heats() {
        return heats;
    }

    @Override
    public boolean hasFailed() {
        return failure != null;
    }

    @Override
    public Duration expected() {
        return Objects.requireNonNullElse(lastTime, measured.expected());
    }

    @Override
    public void measure(TimeLimit deadline) throws IOException, InterruptedException {
        long began = System.nanoTime();
        boolean outlines = outlinesNext();
        List<String> flags = outlines ? againstInlining() : List.of();
        Path baseFile = Files.createTempFile("contend-profile", ".jfr");
        Path candidateFile = Files.createTempFile("contend-profile", ".jfr");
        try (var base = sampling(measured.base().launcher(), baseFile);
                var candidate = sampling(measured.candidate().launcher(), candidateFile)) {
            List<ForkRecord> forks = new ForkPair(
                            starter(measured.base().entry().withJvmArgs(flags), base),
                            starter(measured.candidate().entry().withJvmArgs(flags), candidate))
                    .run(heats + 1, heats, seed + heats, deadline);
            heats++;
            failure = forks.stream()
                    .flatMap(fork -> Stream.ofNullable(fork.failure()))
                    .map(failed -> "with the profiler it " + Privacy.withoutPaths(failed.cause()))
                    .findFirst()
                    .orElse(null);
            if (failure == null && forks.stream().noneMatch(ForkRecord::ranOutOfTime)) {
                add(outlines ? outlined : profiles, forks, baseFile, candidateFile);
            }
        } finally {
            Files.deleteIfExists(baseFile);
            Files.deleteIfExists(candidateFile);
        }
        lastTime = Duration.ofNanos(System.nanoTime() - began);
    }

    private List<String> againstInlining() {
        return Stream.concat(
                        Stream.of("quiet"),
                        changedMethods.stream()
                                .map(method -> "dontinline," + method.replaceFirst("\\.(?=[^.]*$)", "::")))
                .map("-XX:CompileCommand="::concat)
                .toList();
    }

    private static Heat.Starter starter(PlanEntry entry, ForkLauncher launcher) {
        // Older JDKs load the profiler's library without a warning, and the oldest do not know the flag.
        boolean warns = Runtime.Version.parse(launcher.catalog().jdkVersion()).feature() >= 24;
        return new Heat.Starter(
                entry.withJvmArgs(FLAGS).withJvmArgs(warns ? List.of("--enable-native-access=ALL-UNNAMED") : List.of()),
                launcher);
    }

    private void add(ProfileDiff diff, List<ForkRecord> forks, Path baseFile, Path candidateFile) {
        try {
            StackSamples base = WallClockRecording.read(baseFile);
            StackSamples candidate = WallClockRecording.read(candidateFile);
            if (base.elapsed() == 0 || candidate.elapsed() == 0) {
                failure = "it is over before a sample is taken";
            } else {
                diff.add(profiled(forks.getFirst(), base), profiled(forks.getLast(), candidate));
            }
        } catch (IOException e) {
            // The verdict stands without its explanation.
            failure = "the recording cannot be read";
        }
    }

    private ForkLauncher sampling(ForkLauncher launcher, Path recording) throws IOException {
        Catalog catalog = launcher.catalog();
        // First, since a jar of benchmarks may bundle another version.
        List<Path> classpath = Stream.concat(
                        Stream.of(JavaCommand.locationOf(AsyncProfiler.class)), catalog.classpath().stream())
                .toList();
        return launcher.derive(name, catalog.on(classpath), List.of(Sampler.NAME + ":" + recording));
    }

    private static ProfileDiff.Fork profiled(ForkRecord fork, StackSamples samples) {
        ForkRecord.MetricSample score = fork.readings().getFirst();
        double nanos = nanosOf(score.score(), score.unit(), fork.key());
        double turn = (double) requireNonNull(fork.turn()).toNanos();
        return new ProfileDiff.Fork(
                samples,
                nanos,
                fork.readings().stream()
                        .filter(reading -> reading.name().equals(Sampler.ALLOCATED))
                        .mapToDouble(ForkRecord.MetricSample::score)
                        .findFirst()
                        .orElse(0),
                BYTES_OF_AN_ITERATION * Math.min(1, nanos / turn));
    }

    /** A thread's time for one operation; NaN if the unit does not tell. */
    private static double nanosOf(double score, String unit, ResultKey key) {
        return key.mode() == Mode.THROUGHPUT
                ? requireNonNull(key.threads())
                        / (score * Units.factor(unit, "ops/ns").orElse(Double.NaN))
                : score * Units.factor(unit, "ns/op").orElse(Double.NaN);
    }
}
