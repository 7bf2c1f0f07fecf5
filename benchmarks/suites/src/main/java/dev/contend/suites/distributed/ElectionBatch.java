package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.simulation.DurationSink;
import dev.contend.simulation.Violation;
import dev.contend.simulation.election.ElectionExperiment;
import java.util.List;
import java.util.stream.IntStream;

/** At low load node 1 starts election after election. At high load all nodes start one together. */
record ElectionBatch(Algorithm algorithm, int nodes, LoadLevel demand) implements Batch<ElectionExperiment> {
    private static final int ELECTIONS = 20;

    @Override
    public ElectionExperiment newExperiment() {
        return demand == LoadLevel.LOW
                ? ElectionExperiment.repeated(algorithm, nodes, ELECTIONS)
                : ElectionExperiment.once(
                        algorithm,
                        nodes,
                        IntStream.rangeClosed(1, nodes).boxed().toList());
    }

    /** At low load the highest node is dead anyway, so on a cluster it is killed, and the failover is timed. */
    @Override
    public List<Violation> once(Testbed.Stage stage, DurationSink durations) throws InterruptedException {
        return demand == LoadLevel.LOW && algorithm.toleratesCrashes() ? stage.failOver(durations) : List.of();
    }
}
