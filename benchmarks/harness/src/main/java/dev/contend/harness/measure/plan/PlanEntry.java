package dev.contend.harness.measure.plan;

import static java.util.Objects.requireNonNull;

import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Pairing;
import java.time.Duration;
import java.util.List;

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
        return new PlanEntry(
                key, suite, benchmark, ownWorkers, jvmArgs, otherPace, forks, pairing, memoryOfChildren, usualOverrun);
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
