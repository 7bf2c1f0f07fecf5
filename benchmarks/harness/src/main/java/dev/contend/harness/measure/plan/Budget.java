package dev.contend.harness.measure.plan;

import dev.contend.harness.model.input.Durations;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.time.Duration;
import java.util.Optional;

/**
 * How long a run may go on to settle its cases.
 *
 * @param expected how long it is likely to take
 * @param isFirm whether the plan's forks give way to it too, but for the first of each
 */
public record Budget(Duration time, Duration expected, boolean isFirm) {
    /**
     * Without {@code --budget}, cases with rivals may take two more fifths of their time. The estimate counts one, and is
     * then off by a fifth at most, whether they use all of it or none.
     */
    private static final int FIFTHS = 5;

    /** Empty if the user has asked for a number of forks, and for no more. */
    public static Optional<Budget> of(RunOptions options, Plan plan) {
        if (options.has(RunOption.BUDGET)) {
            return Optional.of(new Budget(options.value(RunOption.BUDGET), options.value(RunOption.BUDGET), true));
        }
        if (options.has(RunOption.FORKS)) {
            return Optional.empty();
        }
        Duration fifth = plan.cases().stream()
                .filter(entries -> entries.size() > 1)
                .map(entries -> Plan.estimateOfHeat(entries)
                        .multipliedBy(entries.getFirst().forks()))
                .reduce(Duration.ZERO, Duration::plus)
                .dividedBy(FIFTHS);
        return Optional.of(new Budget(
                plan.estimate().plus(fifth.multipliedBy(2)), plan.estimate().plus(fifth), false));
    }

    /** What is left of it to a run that is resumed. */
    public Budget less(Duration spent) {
        return new Budget(time.minus(spent), expected.minus(spent), isFirm);
    }

    /** Refuses a budget in which some cases would get no fork. */
    public void requireTimeFor(Plan plan) {
        Duration round = Plan.estimateOfHeat(plan.entries());
        if (time.compareTo(round) < 0) {
            throw new InputException("--budget is too short: one fork of everything takes about "
                    + Durations.describe(round) + ". Raise it, or name fewer benchmarks.");
        }
    }
}
