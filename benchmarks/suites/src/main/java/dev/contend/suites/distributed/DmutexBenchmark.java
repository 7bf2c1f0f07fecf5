package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.suites.worker.Turn;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What does an entry to a critical section cost when nodes share nothing but messages? */
@State(Scope.Benchmark)
public class DmutexBenchmark extends NetworkBenchmark {
    @Param("ricart-agrawala")
    public String impl;

    @Override
    Algorithm algorithm() {
        return named(impl, MutexAlgorithm.values());
    }

    @Benchmark
    public void entries(Turn turn) throws InterruptedException {
        take(turn, new MutexBatch(trial.algorithm, nodes, LoadLevel.named(load), Testbed.named(network)));
    }
}
