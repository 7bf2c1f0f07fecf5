package dev.contend.suites.distributed;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.suites.worker.Turn;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What does it cost to detect, prevent or avoid deadlock between sites? */
@State(Scope.Benchmark)
public class DeadlockBenchmark extends NetworkBenchmark {
    @Param("central-detector")
    public String impl;

    @Override
    Algorithm algorithm() {
        return named(impl, DeadlockStrategy.values());
    }

    @Benchmark
    public void transactions(Turn turn) throws InterruptedException {
        take(
                turn,
                new DeadlockBatch(
                        (DeadlockStrategy) trial.algorithm, nodes, LoadLevel.named(load), Testbed.named(network)));
    }
}
