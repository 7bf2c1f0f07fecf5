package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.fork.DistanceGauge;
import dev.contend.harness.measure.fork.ForkLauncher;
import dev.contend.harness.measure.fork.ForkedJvm;
import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.ForkRecord;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/**
 * Runs forks in lockstep: all are alive together and take turns, one iteration each, so that they meet the same machine.
 * A heat of one is a plain fork.
 *
 * <p>Nothing overlaps a measured turn. The forks have all started before the first and none exits before the last, while
 * JMH does a trial's set-up and teardown inside its own first and last iteration.
 */
public final class Heat implements Closeable {
    /** The warning for a case whose heat came back empty. */
    public static final String BUSY_WHILE_WAITING =
            "measured in whole forks: a contender kept busy between its turns, and this system cannot stop it";

    private static final int MOST_ATTEMPTS = 3;
    private static final int LEAST_ITERATIONS = 5;

    /** In a row, so that the other forks' turns are still its neighbours in time. */
    private static final int MOST_RETAKES_OF_A_TURN = 2;

    private static final Duration LEAST_TIME_TO_CUT_SHORT = Duration.ofSeconds(3);

    /** Past this, a fork's score is as sure as it gets: the rest of the noise is between forks. */
    private static final Duration MOST_MEASURING = Duration.ofSeconds(10);

    private final PlanEntry entry;
    private final Random order;
    private final TimeLimit deadline;
    private final List<ForkDriver> drivers = new ArrayList<>();
    private final @Nullable DistanceGauge gauge;
    private DistanceGauge.@Nullable Trip lastTrip;

    /** A fork to be: what to measure, and the launcher of the class path to measure it on. */
    public record Starter(PlanEntry entry, ForkLauncher launcher) {}

    private Heat(Starter first, Random order, TimeLimit deadline) {
        entry = first.entry();
        gauge = first.launcher().distanceGauge(entry).orElse(null);
        this.order = order;
        this.deadline = deadline;
    }

    /**
     * Measures the starters, which have one pace, and returns their records in the same order. The result is empty if the
     * forks could not be stopped and one of them kept busy while it waited, which would be charged to the others.
     *
     * @param deadline ends a warm-up that would leave no time to measure
     */
    public static Optional<List<ForkRecord>> run(
            List<Starter> starters, int number, int round, long seed, TimeLimit deadline)
            throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try (var heat = new Heat(starters.getFirst(), new Random(seed), deadline)) {
                Optional<List<ForkRecord>> forks = heat.race(starters, number, round);
                if (heat.drivers.stream().noneMatch(driver -> driver.fork().wasSuspended())) {
                    return forks;
                }
                if (attempt == MOST_ATTEMPTS) {
                    return forks.map(all -> all.stream()
                            .map(fork -> fork.withWarning("the run stood still for seconds during a turn"))
                            .toList());
                }
            }
        }
    }

    private Optional<List<ForkRecord>> race(List<Starter> starters, int number, int round)
            throws IOException, InterruptedException {
        long measuringSeed = order.nextLong();
        for (Starter starter : starters) {
            drivers.add(new ForkDriver(starter, String.format(Locale.ROOT, "%04d-%d", number, drivers.size() + 1)));
        }
        eachDriver(driver -> driver.fork().awaitReady());
        do {
            drivers.forEach(ForkDriver::forgetMeasuredTurns);
            warmUp();
            // The length of the warm-up must not change the order of the measured turns.
            order.setSeed(measuringSeed);
            shareOneCore();
            eachDriver(ForkDriver::weighEmptyTurns);
        } while (!measure());
        if (drivers.size() > 1 && drivers.stream().anyMatch(ForkDriver::wasBusyWaiting)) {
            return Optional.empty();
        }

        eachDriver(ForkDriver::collect);
        return Optional.of(
                drivers.stream().map(driver -> driver.toRecord(round)).toList());
    }

    /** As many forks warm up side by side as have cores for their workers. Only their set-ups never overlap. */
    private void warmUp() throws IOException, InterruptedException {
        drivers.forEach(driver -> driver.fork().unpinWorker());
        int abreast = entry.ownWorkers() ? 1 : Math.max(1, entry.cores() / entry.threads());
        while (true) {
            List<ForkDriver> cold = shuffled().stream()
                    .filter(driver -> driver.isAlive() && !driver.warmup().isOver())
                    .toList();
            if (cold.isEmpty()) {
                return;
            }
            boolean setUp = cold.getFirst().warmup().iterations() > 0;
            if (setUp
                    && entry.pace().isAdaptive()
                    && !deadline.allows(leastMeasuring().multipliedBy(drivers.size()))) {
                cold.forEach(driver -> driver.warmup().endForLackOfTime());
                return;
            }
            for (List<ForkDriver> group : cold.stream()
                    .gather(Gatherers.windowFixed(setUp ? abreast : 1))
                    .toList()) {
                group.forEach(ForkDriver::beginWarmupTurn);
                for (ForkDriver driver : group) {
                    driver.attempt(ForkDriver::endWarmupTurn);
                }
            }
        }
    }

    /**
     * Each core of a shared machine changes speed by itself, so lone workers on different cores would not meet the same
     * machine. Threads inherit their creator's core, so a benchmark that keeps starting them is left alone.
     */
    private void shareOneCore() {
        int core = order.nextInt(entry.cores());
        if (drivers.size() > 1 && entry.threads() == 1 && drivers.stream().noneMatch(ForkDriver::startsThreads)) {
            drivers.forEach(driver -> driver.fork().pinWorker(core));
        }
    }

    /**
     * Goes on, for up to twice the turns, until there are enough at the core distance that is wanted. Ends early if
     * operations or set-up take far longer than a turn, where more turns would add only time.
     *
     * @return false if a fork has to warm up further
     */
    private boolean measure() throws IOException, InterruptedException {
        boolean adaptive = entry.pace().isAdaptive();
        Duration turn = turn();
        int turns = adaptive ? turnsIn(measuringTime(), turn) : entry.pace().iterations();
        Duration tooLong = Collections.max(List.of(turn.multipliedBy(3L * turns), LEAST_TIME_TO_CUT_SHORT));
        TimeLimit limit = TimeLimit.in(tooLong.multipliedBy(drivers.size()));
        BooleanSupplier late =
                () -> !limit.allows(Duration.ZERO) || !deadline.allows(turn.multipliedBy(2L * drivers.size()));
        var log = new TurnLog(drivers.size(), entry.threads());
        lastTrip = gauge == null ? null : gauge.measure();
        int done = 1;
        for (int wanted = 1; wanted < turns && done < 2 * turns; done++) {
            if (adaptive && done >= LEAST_ITERATIONS && late.getAsBoolean()) {
                break;
            }
            boolean began = isAtWantedDistance();
            eachDriver(driver -> {
                int retakes = 0;
                boolean valid;
                do {
                    valid = log.add(
                            drivers.indexOf(driver), driver.measure(ForkedJvm.Turn.MEASURED, turn, this::steadyTrip));
                } while (!valid
                        && adaptive
                        && retakes++ < MOST_RETAKES_OF_A_TURN
                        && !late.getAsBoolean()
                        && driver.mayRetake(turns));
            });
            wanted += !adaptive || (began && isAtWantedDistance()) ? 1 : 0;
        }
        if (!drivers.stream().filter(ForkDriver::relapsed).toList().isEmpty()) {
            return false;
        }
        eachDriver(driver ->
                log.add(drivers.indexOf(driver), driver.measure(ForkedJvm.Turn.LAST, turn, this::steadyTrip)));
        drivers.stream().filter(driver -> !driver.isAlive()).forEach(driver -> log.drop(drivers.indexOf(driver)));
        // The iterations of a fixed pace are the jar's own choice, and all count.
        int least = adaptive ? Math.ceilDiv(Math.min(done, turns), 3) : turns;
        eachDriver(driver -> driver.finish(log.select(drivers.indexOf(driver), least)));
        return true;
    }

    private boolean isAtWantedDistance() {
        return gauge == null || lastTrip == null || lastTrip.distance() == gauge.wanted();
    }

    /** Null unless the distance is now what it was before the turn. */
    private DistanceGauge.@Nullable Trip steadyTrip() throws InterruptedException {
        DistanceGauge.Trip before = lastTrip;
        lastTrip = gauge == null ? null : gauge.measure();
        return before != null && lastTrip != null && before.distance() == lastTrip.distance() ? lastTrip : null;
    }

    /** One length for all, or they would not be compared like for like. */
    private Duration turn() {
        return drivers.stream()
                .filter(ForkDriver::isAlive)
                .map(ForkDriver::turnLength)
                .max(Duration::compareTo)
                .orElse(entry.pace().iterationTime());
    }

    private Duration leastMeasuring() {
        return turn().multipliedBy(turnsIn(entry.pace().measuringTime(), turn()));
    }

    /** Forks that were dear to warm are measured for a third of that time, which adds little to their cost. */
    private Duration measuringTime() {
        Duration warming = drivers.stream()
                .map(driver -> driver.warmup().elapsed())
                .max(Duration::compareTo)
                .orElseThrow();
        Duration earned = Collections.min(List.of(warming.dividedBy(3), MOST_MEASURING));
        return Collections.max(List.of(entry.pace().measuringTime(), earned));
    }

    private int turnsIn(Duration time, Duration turn) {
        return (int) Math.max(Math.min(LEAST_ITERATIONS, entry.pace().iterations()), time.dividedBy(turn));
    }

    private void eachDriver(ForkDriver.Step step) throws IOException, InterruptedException {
        for (ForkDriver driver : shuffled()) {
            driver.attempt(step);
        }
    }

    /** In a new order each time, so that no fork always follows the same one. */
    private List<ForkDriver> shuffled() {
        var shuffled = new ArrayList<>(drivers);
        Collections.shuffle(shuffled, order);
        return shuffled;
    }

    @Override
    public void close() throws IOException {
        for (ForkDriver driver : drivers) {
            driver.fork().close();
        }
    }
}
