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
        return new PlanEntry(
                key, suite, benchmark, ownWorkers, jvmArgs, otherPace, forks, pairing, memoryOfChildren, usualOverrun);
    }

    public PlanEntry withParam(String name, String value) {
        return new PlanEntry(
                key.with(name, value),
                suite,
                benchmark,
                ownWorkers,
                jvmArgs,
                pace,
                forks,
                pairing,
                memoryOfChildren,
                usualOverrun);
    }

    /** With these after its own. */
    public PlanEntry withJvmArgs(List<String> more) {
        List<String> all = Stream.concat(jvmArgs.stream(), more.stream()).toList();
        return new PlanEntry(
                key, suite, benchmark, ownWorkers, all, pace, forks, pairing, memoryOfChildren, usualOverrun);
    }

    /** In a suite of its own, so that its failure disqualifies its contender nowhere else. */
    public PlanEntry apart() {
        return new PlanEntry(
                key,
                key.toString(),
                benchmark,
                ownWorkers,
                jvmArgs,
                pace,
                forks,
                pairing,
                memoryOfChildren,
                usualOverrun);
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
