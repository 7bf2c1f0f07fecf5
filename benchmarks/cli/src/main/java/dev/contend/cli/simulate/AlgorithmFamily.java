package dev.contend.cli.simulate;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.election.ElectionNode;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.protocol.mutex.MutexNode;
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

    public static AlgorithmFamily of(Algorithm algorithm) {
        return MutexNode.class.isAssignableFrom(algorithm.nodeType())
                ? MUTEX
                : ElectionNode.class.isAssignableFrom(algorithm.nodeType()) ? ELECTION : DEADLOCK;
    }

    public static Algorithm find(String name) {
        List<Algorithm> all = Stream.of(values())
                .flatMap(family -> family.algorithms.stream())
                .toList();
        return all.stream()
                .filter(algorithm -> algorithm.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new InputException(
                                Spelling.unknown(
                                                        "there is no algorithm '" + name + "'",
                                                        name,
                                                        all.stream()
                                                                .map(Algorithm::id)
                                                                .toList())
                                                .getMessage()
                                        + "\n'contend simulate --help' lists them. For a class of yours, give --classpath and --impl."));
    }
}
