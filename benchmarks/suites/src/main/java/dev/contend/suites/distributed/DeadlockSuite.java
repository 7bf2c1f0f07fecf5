package dev.contend.suites.distributed;

import dev.contend.harness.plan.Profile;
import dev.contend.harness.plan.Workload;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import java.util.List;
import java.util.stream.Stream;

/** The {@code deadlock} suite's description and the cases of its profiles. */
public final class DeadlockSuite extends NetworkSuite<DeadlockStrategy> {
    public DeadlockSuite() {
        super(
                DeadlockBenchmark.class.getName() + ".transactions",
                DeadlockStrategy.values(),
                "transactions take two locks; they take four, and release some early");
    }

    @Override
    public String name() {
        return "deadlock";
    }

    @Override
    public String question() {
        return "What does it cost to detect, prevent or avoid deadlock between sites?";
    }

    @Override
    String describe(DeadlockStrategy strategy) {
        return switch (strategy) {
            case OSTRICH -> "does nothing, and is measured until it stalls";
            case CENTRAL_DETECTOR -> "a coordinator looks for cycles in the edges reported to it";
            case CONFIRMING_DETECTOR -> "the same, and checks a cycle with its members";
            case CHANDY_MISRA_HAAS -> "probes follow the waits";
            case RESOURCE_ORDER -> "locks are taken in one order";
            case WAIT_DIE -> "a younger transaction aborts instead of waiting";
            case WOUND_WAIT -> "an older transaction aborts the holder";
            case BANKER -> "grants only what leaves everybody able to finish";
        };
    }

    @Override
    public List<Workload> workloads(Profile profile, int cores) {
        var all = List.of(DeadlockStrategy.values());
        if (profile == Profile.QUICK) {
            var few = all.stream().filter(DeadlockStrategy::detects).toList();
            return cases(Testbed.SIMULATED, Demand.HIGH, cores, few, 8);
        }
        var completing =
                all.stream().filter(each -> each != DeadlockStrategy.OSTRICH).toList();
        return Stream.of(
                        cases(Testbed.SIMULATED, Demand.HIGH, cores, all, 8, 32),
                        cases(Testbed.SIMULATED, Demand.LOW, cores, all, 8),
                        cases(Testbed.THREADS, Demand.HIGH, cores, completing, 8),
                        cases(
                                Testbed.JGROUPS,
                                Demand.HIGH,
                                cores,
                                List.of(DeadlockStrategy.CHANDY_MISRA_HAAS, DeadlockStrategy.WOUND_WAIT),
                                3))
                .flatMap(List::stream)
                .toList();
    }
}
