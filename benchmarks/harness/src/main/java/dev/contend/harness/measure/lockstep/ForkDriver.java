package dev.contend.harness.measure.lockstep;

import static java.util.Objects.requireNonNull;

import dev.contend.agent.ForkMessage;
import dev.contend.harness.measure.fork.DistanceGauge;
import dev.contend.harness.measure.fork.ForkFailedException;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.fork.ForkedJvm;
import dev.contend.harness.measure.os.CpuQuota;
import dev.contend.harness.measure.os.CpuUsage;
import dev.contend.harness.measure.os.JvmActivity;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkFailure;
import dev.contend.harness.model.ForkRecord;
import dev.contend.harness.model.ForkRecord.MetricSample;
import dev.contend.harness.model.Latencies;
import dev.contend.harness.model.MetricDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One fork's way through a heat, from its warm-up to its record. */
final class ForkDriver {
    /** An idle JVM uses about a twentieth of a core. */
    private static final double MOST_WAITING_LOAD = 0.2;

    /** Less than this share of the measured time is within the noise of a fork. */
    private static final double MOST_THROTTLING = 0.02;

    private static final CpuQuota QUOTA = CpuQuota.current();
    private static final int EMPTY_TURNS = 3;
    private static final Duration EMPTY_TURN = Duration.ofMillis(1);

    private final PlanEntry entry;
    private final ForkLauncher launcher;
    private final ForkedJvm fork;
    private final Warmup warmup;
    private final TurnLength turnLength;
    private final ForkTally tally;
    private final WaitingLoad waiting;
    private JvmActivity.Totals activity = JvmActivity.Totals.NONE;
    private long turnBegan;
    private Duration length = Duration.ZERO;
    private Duration warmupTurn;
    private Duration measured = Duration.ZERO;
    private Duration throttled = Duration.ZERO;
    private int retaken;
    private List<TurnLog.Selection> counted = List.of();
    private boolean startsThreads;
    private @Nullable ForkMessage latest;
    private @Nullable ForkMessage totals;
    private @Nullable ForkFailure failure;

    interface TripAfterTurn {
        DistanceGauge.@Nullable Trip measure() throws InterruptedException;
    }

    interface Step {
        void take(ForkDriver driver) throws ForkFailedException, IOException, InterruptedException;
    }

    ForkDriver(Heat.Starter starter, String name) throws IOException, InterruptedException {
        entry = starter.entry();
        launcher = starter.launcher();
        fork = launcher.start(entry, name);
        warmup = new Warmup(entry.pace(), entry.threads() >= entry.cores());
        warmupTurn = entry.pace().warmupTime();
        turnLength = new TurnLength(entry);
        tally = new ForkTally(entry.key().mode());
        // A stopped fork uses nothing, and asking takes time.
        waiting = new WaitingLoad(launcher.machine().canStop() ? () -> Duration.ZERO : fork::cpuTime);
    }

    ForkedJvm fork() {
        return fork;
    }

    Warmup warmup() {
        return warmup;
    }

    boolean isAlive() {
        return failure == null;
    }

    boolean startsThreads() {
        return startsThreads;
    }

    /** Does nothing once the fork has failed. */
    void attempt(Step step) throws IOException, InterruptedException {
        if (isAlive()) {
            try {
                step.take(this);
            } catch (ForkFailedException e) {
                failure = e.failure();
            }
        }
    }

    void beginWarmupTurn() {
        warmupTurn = turnLength.atLeast(entry.pace().warmupTime());
        begin(ForkedJvm.Turn.WARM_UP, warmupTurn);
    }

    void endWarmupTurn() throws ForkFailedException, IOException, InterruptedException {
        ForkMessage report = fork.endTurn();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - turnBegan);
        turnLength.add(length, elapsed, report.number("operations"));
        warmup.add(
                new Warmup.Turn(elapsed.toNanos(), report.number("score"), activitySince(report), report.flag("cold")));
        // The first iteration starts JMH's own threads and those of the trial's set-up.
        startsThreads |= warmup.iterations() > 1 && report.flag("startedThreads");
    }

    /** From the last call to the end of this turn. Where the system does not tell, the JVM's own figures stand in. */
    private JvmActivity.Totals activitySince(ForkMessage report) {
        JvmActivity.Totals before = activity;
        JvmActivity.Totals seen = fork.activity();
        activity = new JvmActivity.Totals(
                seen.compilingNanos() > 0 ? seen.compilingNanos() : report.whole("compilingMillis") * 1_000_000,
                seen.peakResidentBytes() > 0
                        ? seen.peakResidentBytes()
                        : Math.max(before.peakResidentBytes(), report.whole("heapUsed")));
        return activity.since(before);
    }

    /** Whether the turns measured so far show that the warm-up had only paused. It is then taken up again. */
    boolean relapsed() {
        return isAlive() && latest != null && warmup.resumesAfter(measured.toNanos(), activitySince(latest));
    }

    void forgetMeasuredTurns() {
        retaken = 0;
        measured = Duration.ZERO;
        throttled = Duration.ZERO;
    }

    /** The length of the measured turns that this fork needs. */
    Duration turnLength() {
        return turnLength.atLeast(entry.pace().iterationTime());
    }

    /** Nearly empty turns show what an iteration allocates by itself, which short ones would spread over few operations. */
    void weighEmptyTurns() throws ForkFailedException, IOException, InterruptedException {
        if (launcher.profilesAllocation() && entry.pace().isAdaptive() && !entry.ownWorkers()) {
            for (int turn = 0; turn < EMPTY_TURNS; turn++) {
                begin(ForkedJvm.Turn.WARM_UP, EMPTY_TURN);
                tally.addEmpty(fork.endTurn());
            }
        }
    }

    /** {@code trip} gives the distance once the turn is over. */
    TurnLog.Turn measure(ForkedJvm.Turn turn, Duration time, TripAfterTurn trip)
            throws ForkFailedException, IOException, InterruptedException {
        waiting.end();
        Duration throttledBefore = QUOTA.throttled();
        CpuUsage before = fork.usage();
        begin(turn, time);
        latest = fork.endTurn();
        CpuUsage usage = whileWorking(before, fork.usage(), latest.texts("workerTimes"));
        measured = measured.plusNanos(usage.wall());
        throttled = throttled.plus(QUOTA.throttled().minus(throttledBefore));
        waiting.begin();
        return new TurnLog.Turn(
                tally.add(latest),
                Disturbance.of(usage, latest.integer("worker"), entry.cores(), time),
                trip.measure());
    }

    /** A suite's workers report their own times, without their start, and may have ended since. */
    private static CpuUsage whileWorking(CpuUsage before, CpuUsage after, List<String> workerTimes) {
        for (String times : workerTimes) {
            String[] parts = times.split("/", 3);
            int thread = Integer.parseInt(parts[0]);
            before.threads().put(thread, CpuUsage.ThreadTime.parse(parts[1]));
            if (!parts[2].isEmpty()) {
                after.threads().put(thread, CpuUsage.ThreadTime.parse(parts[2]));
            }
        }
        return after.since(before);
    }

    /** Counts a retake, unless there have been so many already. */
    boolean mayRetake(int most) {
        boolean may = retaken < most;
        retaken += may ? 1 : 0;
        return may;
    }

    private void begin(ForkedJvm.Turn turn, Duration time) {
        length = time;
        fork.beginTurn(turn, time);
        turnBegan = System.nanoTime();
    }

    boolean wasBusyWaiting() {
        return isAlive() && waiting.cores() > MOST_WAITING_LOAD;
    }

    void finish(List<TurnLog.Selection> selections) {
        counted = selections;
        fork.finish(selections.stream().map(TurnLog.Selection::numbers).toList());
    }

    void collect() throws ForkFailedException, IOException, InterruptedException {
        totals = fork.awaitTotals();
    }

    ForkRecord toRecord(int round) {
        if (failure != null) {
            return ForkRecord.failed(entry.key(), round, failure);
        }
        ForkRecord elsewhere = counted.size() > 1 ? toRecord(round, 1, null) : null;
        return toRecord(round, 0, elsewhere == null || elsewhere.failure() != null ? null : elsewhere);
    }

    private ForkRecord toRecord(int round, int selected, @Nullable ForkRecord elsewhere) {
        TurnLog.Selection selection = counted.get(selected);
        ForkTally turns = tally.only(selection.numbers());
        Latencies latencies = ForkTally.latencies(requireNonNull(totals).texts("latencies"), selection.numbers())
                .orElse(null);
        var readings =
                new ArrayList<>(turns.readings(requireNonNull(totals).parts().get(selected), latencies));
        if (selection.distance() != null) {
            readings.add(new MetricSample(selection.distance().tripMetric(), "ns", selection.tripNanos(), List.of()));
        }
        if (entry.pace().isAdaptive()) {
            readings.add(new MetricSample(MetricDescriptor.RETAKEN, "turns", retaken, List.of()));
        }
        double score = readings.getFirst().score();
        if (!(Double.isFinite(score) && score > 0)) {
            var idle = new ForkFailure(
                    ForkFailure.Kind.EXCEPTION, "completed no operation in its turns; raise --turn", "");
            return ForkRecord.failed(entry.key(), round, idle);
        }
        var warnings = new ArrayList<>(turns.warnings());
        warnings.addAll(selection.warnings());
        warmup.warning().ifPresent(warnings::add);
        if (!launcher.machine().confines(entry.cores())) {
            warnings.add("not confined to its cores: this system only allows setting the JVM's processor count");
        }
        if ((double) throttled.toNanos() > MOST_THROTTLING * (double) measured.toNanos()) {
            warnings.add("a fork was throttled by the container's CPU quota while it was measured");
        }
        return new ForkRecord(
                entry.key(),
                round,
                warmup.iterations(),
                warmupTurn,
                length,
                readings,
                latencies == null ? null : latencies.encoded(),
                warnings,
                null,
                selection.distance(),
                elsewhere);
    }

    /** How much processor time a fork uses between its turns. */
    private static final class WaitingLoad {
        private final Supplier<Duration> cpuTime;
        private @Nullable Duration cpuAtBegin;
        private long beganAt;
        private long cpuNanos;
        private long waitedNanos;

        WaitingLoad(Supplier<Duration> cpuTime) {
            this.cpuTime = cpuTime;
        }

        void begin() {
            cpuAtBegin = cpuTime.get();
            beganAt = System.nanoTime();
        }

        void end() {
            if (cpuAtBegin != null) {
                cpuNanos += cpuTime.get().minus(cpuAtBegin).toNanos();
                waitedNanos += System.nanoTime() - beganAt;
            }
        }

        double cores() {
            return waitedNanos == 0 ? 0 : (double) cpuNanos / (double) waitedNanos;
        }
    }
}
