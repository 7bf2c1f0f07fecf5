package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.suites.worker.Turn;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** How many messages, and how long, until all nodes agree on a leader? */
@State(Scope.Benchmark)
public class ElectionBenchmark extends NetworkBenchmark {
    @Param("bully")
    public String impl;

    @Override
    Algorithm algorithm() {
        return named(impl, ElectionAlgorithm.values());
    }

    @Benchmark
    public void elections(Turn turn) throws InterruptedException {
        take(turn, new ElectionBatch(trial.algorithm, nodes, LoadLevel.named(load)));
    }
}
