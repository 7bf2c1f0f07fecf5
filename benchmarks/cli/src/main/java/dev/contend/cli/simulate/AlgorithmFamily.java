package dev.contend.cli.simulate;

import dev.contend.harness.model.input.Spelling;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.util.List;
import java.util.stream.Stream;

/** The algorithms that solve one problem, and so share a workload and its options. */
public enum AlgorithmFamily {
    MUTEX("mutual exclusion", MutexAlgorithm.values()),
    ELECTION("elections", ElectionAlgorithm.values()),
    DEADLOCK("deadlock", DeadlockStrategy.values());

    private final String topic;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of constants.
    private final List<Algorithm> algorithms;

    AlgorithmFamily(String topic, Algorithm[] algorithms) {
        this.topic = topic;
        this.algorithms = List.of(algorithms);
    }

    public String topic() {
        return topic;
    }

    public List<String> names() {
        return algorithms.stream().map(Algorithm::id).toList();
    }

    static AlgorithmFamily of(Algorithm algorithm) {
        return Stream.of(values())
                .filter(family -> family.algorithms.contains(algorithm))
                .findFirst()
                .orElseThrow();
    }

    static Algorithm find(String name) {
        List<Algorithm> all = Stream.of(values())
                .flatMap(family -> family.algorithms.stream())
                .toList();
        return all.stream()
                .filter(algorithm -> algorithm.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Spelling.unknown(
                        "there is no algorithm '" + name + "'",
                        name,
                        all.stream().map(Algorithm::id).toList()));
    }
}
