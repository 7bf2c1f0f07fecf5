package dev.contend.suites.mapreduce;

import dev.contend.parallel.Workers;
import dev.contend.suites.table.Contender;
import java.util.concurrent.ForkJoinPool;

/** The contenders of the suite. */
enum MapReduceContender implements Contender {
    SHARED("MapReduce or a vector statement on the default workers, one for each core"),
    POOLED("MapReduce or a vector statement on Workers.pool(n)"),
    ON_DEMAND("MapReduce or a vector statement on Workers.onDemand(n)"),
    STREAMS("a parallel stream, on its caller and n - 1 threads of the common pool"),
    STREAMS_OWN_POOL("a parallel stream, called from inside new ForkJoinPool(n), where it splits further"),
    LOOP("a sequential loop");

    private final String description;

    MapReduceContender(String description) {
        this.description = description;
    }

    static MapReduceContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    Solver start(int workers) {
        return switch (this) {
            case SHARED -> new Solver.Ours(Workers.shared());
            case POOLED -> new Solver.Ours(Workers.pool(workers));
            case ON_DEMAND -> new Solver.Ours(Workers.onDemand(workers));
            case STREAMS -> Solver.Streams.onTheCommonPool(workers);
            case STREAMS_OWN_POOL -> new Solver.Streams(new ForkJoinPool(workers), workers);
            case LOOP -> new Solver.Loop();
        };
    }
}
