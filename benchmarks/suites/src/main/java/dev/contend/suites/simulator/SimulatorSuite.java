package dev.contend.suites.simulator;

import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Profile;
import dev.contend.protocol.Algorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.Contender;
import dev.contend.suites.table.TabularSuite;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The {@code simulator} suite. */
public final class SimulatorSuite extends TabularSuite {

    static final String SIMULATOR = "simulator";

    private static final Contender OURS =
            new Contender.Named(SIMULATOR, "the algorithm in the simulator, with its checker");
    private static final Contender BARE_LOOP =
            new Contender.Named("priority-queue", "a bare PriorityQueue loop with as many events in flight");

    private static final int MOST_BROADCASTING = 1_000;
    private static final int MOST_SEARCHED = 3;
    private static final int MOST_NODES = 100_000;

    public SimulatorSuite() {
        super(
                "simulator",
                "What does a simulated message cost, and how does that grow with the nodes?",
                SimulatorBenchmark.class,
                new Contender[] {BARE_LOOP, OURS});
        takes(
                Parameter.oneOf(
                        "algorithm",
                        "what is simulated",
                        Simulation.ALGORITHMS.stream().map(Algorithm::id).toList()),
                Parameter.between("nodes", "how many nodes", 2, MOST_NODES));
        // About one round of two million messages.
        Duration turn = Duration.ofMillis(100);
        paces(Pace.adaptive(turn, turn, 2), Pace.adaptive(turn, turn, 3));
        overrunsBy(1200);
        matchup(OURS, List.of(BARE_LOOP), "message");
        madeBy(THE_JDK, "priority-queue");
        explains(
                "message",
                "The time to simulate one message, beside a bare event loop that runs no algorithm and only shows the least cost");
        explains("state", "The time for one state of an exhaustive search");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        table.of("message", "algorithm", "nodes")
                .row(QUICK, 1, cores, List.of(OURS), MutexAlgorithm.RICART_AGRAWALA.id(), 100);
        table.of("state", "algorithm", "nodes")
                .fixedThreads()
                .row(FULL, 1, cores, List.of(OURS), MutexAlgorithm.RICART_AGRAWALA.id(), MOST_SEARCHED);
        var message = table.of("message", "algorithm", "nodes").fixedThreads();
        for (Algorithm algorithm :
                List.of(MutexAlgorithm.RICART_AGRAWALA, MutexAlgorithm.TOKEN_RING, MutexAlgorithm.RAYMOND)) {
            message.row(FULL, 1, cores, List.of(OURS, BARE_LOOP), algorithm.id(), mostNodes(algorithm) / 10);
            message.row(FULL, 1, cores, List.of(OURS, BARE_LOOP), algorithm.id(), mostNodes(algorithm));
        }
    }

    private static int mostNodes(Algorithm algorithm) {
        return algorithm.broadcasts() ? MOST_BROADCASTING : MOST_NODES;
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(isOf(key, "state") && !contender.equals(SIMULATOR), "searches nothing");
    }

    @Override
    public int forks(Profile profile, ResultKey key) {
        return profile == Profile.QUICK ? 2 : 3;
    }

    @Override
    public Optional<String> objectionToCase(ResultKey key) {
        Algorithm algorithm = Simulation.named(param(key, "algorithm"));
        int most = isOf(key, "state") ? MOST_SEARCHED : mostNodes(algorithm);
        return objectIf(threads(key) != 1, "runs on one thread")
                .or(() ->
                        objectIf(isOf(key, "state") && !(algorithm instanceof MutexAlgorithm), "searches only mutexes"))
                .or(() -> objectIf(
                        Integer.parseInt(param(key, "nodes")) > most,
                        "takes at most " + most + " nodes for this algorithm"));
    }
}
