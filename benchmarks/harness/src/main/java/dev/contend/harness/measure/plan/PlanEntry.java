package dev.contend.harness.measure.plan;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * One result to be measured, with all that its forks need to know.
 *
 * @param suite a built-in suite's name, or the class of a user's benchmark
 * @param ownWorkers whether the benchmark starts the key's threads itself, from one JMH thread
 */
public record PlanEntry(
        ResultKey key,
        String suite,
        BenchmarkInfo benchmark,
        boolean ownWorkers,
        List<String> jvmArgs,
        Pace pace,
        int forks,
        Pairing pairing,
        long memoryOfChildren,
        Duration usualOverrun) {

    PlanEntry at(Pace otherPace) {
        return copy(key, suite, jvmArgs, otherPace);
    }

    public PlanEntry withParam(String name, String value) {
        return copy(key.with(name, value), suite, jvmArgs, pace);
    }

    /** With these after its own. */
    public PlanEntry withJvmArgs(List<String> more) {
        return copy(key, suite, Stream.concat(jvmArgs.stream(), more.stream()).toList(), pace);
    }

    /** In a suite of its own, so that its failure disqualifies its contender nowhere else. */
    public PlanEntry apart() {
        return copy(key, key.toString(), jvmArgs, pace);
    }

    private PlanEntry copy(ResultKey key, String suite, List<String> jvmArgs, Pace pace) {
        return new PlanEntry(
                key, suite, benchmark, ownWorkers, jvmArgs, pace, forks, pairing, memoryOfChildren, usualOverrun);
    }

    /** The time of one fork. */
    public Duration estimate() {
        return pace.estimate().plus(usualOverrun);
    }

    public int threads() {
        return requireNonNull(key.threads());
    }

    public int cores() {
        return requireNonNull(key.cores());
    }
}
