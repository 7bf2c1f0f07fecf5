package dev.contend.suites.distributed;

import dev.contend.harness.plan.Profile;
import dev.contend.harness.plan.Workload;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.util.List;
import java.util.stream.Stream;

/** The {@code dmutex} suite's description and the cases of its profiles. */
public final class DmutexSuite extends NetworkSuite<MutexAlgorithm> {
    public DmutexSuite() {
        super(
                DmutexBenchmark.class.getName() + ".entries",
                MutexAlgorithm.values(),
                "one request at a time; every node always wants in");
    }

    @Override
    public String name() {
        return "dmutex";
    }

    @Override
    public String question() {
        return "What does an entry to a critical section cost when nodes share nothing but messages?";
    }

    @Override
    String describe(MutexAlgorithm algorithm) {
        return switch (algorithm) {
            case CENTRAL -> "a coordinator grants one request at a time";
            case RICART_AGRAWALA -> "ask all others, who defer their replies";
            case TOKEN_RING -> "one token goes round";
            case LAMPORT -> "every node keeps the queue of requests";
            case MAEKAWA -> "votes from a row and a column of a grid";
            case SUZUKI_KASAMI -> "broadcast a request for the token";
            case RAYMOND -> "requests follow a tree to the token";
            case NAIMI_TREHEL -> "the same, in a tree that each request reshapes";
        };
    }

    @Override
    public List<Workload> workloads(Profile profile, int cores) {
        var few = List.of(MutexAlgorithm.CENTRAL, MutexAlgorithm.RICART_AGRAWALA, MutexAlgorithm.RAYMOND);
        if (profile == Profile.QUICK) {
            return cases(Testbed.SIMULATED, Demand.HIGH, cores, few, 3, 16);
        }
        var all = List.of(MutexAlgorithm.values());
        return Stream.of(
                        cases(Testbed.SIMULATED, Demand.HIGH, cores, all, 3, 9, 25),
                        cases(Testbed.SIMULATED, Demand.LOW, cores, all, 3, 9, 25),
                        cases(Testbed.THREADS, Demand.HIGH, cores, all, 9),
                        cases(Testbed.JGROUPS, Demand.HIGH, cores, few, 3))
                .flatMap(List::stream)
                .toList();
    }
}
