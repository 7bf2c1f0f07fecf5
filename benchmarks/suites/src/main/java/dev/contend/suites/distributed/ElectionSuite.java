package dev.contend.suites.distributed;

import dev.contend.harness.plan.Profile;
import dev.contend.harness.plan.Workload;
import dev.contend.protocol.election.ElectionAlgorithm;
import java.util.List;
import java.util.stream.Stream;

/** The {@code election} suite's description and the cases of its profiles. */
public final class ElectionSuite extends NetworkSuite<ElectionAlgorithm> {
    public ElectionSuite() {
        super(
                ElectionBenchmark.class.getName() + ".elections",
                ElectionAlgorithm.values(),
                "node 1 starts, with the highest dead unless in chang-roberts; all live and start together");
    }

    @Override
    public String name() {
        return "election";
    }

    @Override
    public String question() {
        return "How many messages, and how long, until all nodes agree on a leader?";
    }

    @Override
    String describe(ElectionAlgorithm algorithm) {
        return switch (algorithm) {
            case BULLY -> "challenge every higher id, and win if none answers";
            case RING_ELECTION -> "collect the ids round a ring, then announce the highest";
            case CHANG_ROBERTS -> "pass on only the higher id round a ring";
        };
    }

    @Override
    public List<Workload> workloads(Profile profile, int cores) {
        var all = List.of(ElectionAlgorithm.values());
        if (profile == Profile.QUICK) {
            return cases(Testbed.SIMULATED, Demand.LOW, cores, all, 8);
        }
        return Stream.of(
                        cases(Testbed.SIMULATED, Demand.LOW, cores, all, 4, 8, 16, 32, 64),
                        cases(Testbed.SIMULATED, Demand.HIGH, cores, all, 4, 8, 16, 32, 64),
                        cases(Testbed.THREADS, Demand.LOW, cores, all, 8, 32),
                        cases(Testbed.JGROUPS, Demand.LOW, cores, all, 4))
                .flatMap(List::stream)
                .toList();
    }
}
