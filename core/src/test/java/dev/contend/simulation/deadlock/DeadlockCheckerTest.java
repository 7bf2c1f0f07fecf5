package dev.contend.simulation.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.deadlock.Edge;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import dev.contend.simulation.Network;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On threads, the reports of one node's call interleave with those of others, as they never do in the simulator. */
class DeadlockCheckerTest {
    private static final Transaction ONE = new Transaction(1, 1, 1);
    private static final Transaction TWO = new Transaction(2, 2, 1);
    private static final Resource A = new Resource("A", 1);
    private static final Resource B = new Resource("B", 2);
    private static final List<Edge> CYCLE = List.of(new Edge(ONE, B, TWO), new Edge(TWO, A, ONE));

    private final List<Object> broken = new ArrayList<>();
    private final Network network = (Network) Proxy.newProxyInstance(
            Network.class.getClassLoader(), new Class<?>[] {Network.class}, (_, method, arguments) -> {
                if (method.getName().equals("violated")) {
                    broken.add(arguments[0]);
                }
                return 1L;
            });
    private final DeadlockChecker checker = new DeadlockChecker(network, DeadlockStrategy.CHANDY_MISRA_HAAS, 2);

    @BeforeEach
    void oneWaitsForTwo() {
        for (Edge edge : CYCLE) {
            checker.began(edge.holder());
            checker.reported(edge.holder().node(), new DeadlockEvent.Requested(edge.lock()));
            checker.reported(edge.holder().node(), new DeadlockEvent.Acquired(edge.lock()));
        }
        checker.reported(1, new DeadlockEvent.Requested(B));
        checker.reported(2, new DeadlockEvent.Blocked(CYCLE.getFirst()));
    }

    @Test
    void aCycleWhoseVictimIsHalfWayThroughItsAbortIsOnlyCounted() {
        checker.reported(2, new DeadlockEvent.Requested(A));
        checker.reported(1, new DeadlockEvent.Blocked(CYCLE.getLast()));
        checker.reported(2, new DeadlockEvent.Released(B));

        checker.reported(1, new DeadlockEvent.Detected(CYCLE));

        assertThat(broken).isEmpty();
        assertThat(checker.findings()).containsEntry("falseDeadlocks", 1L);
    }

    @Test
    void aCycleThroughALockThatWasReleasedEarlyIsAViolation() {
        checker.reported(2, new DeadlockEvent.Released(B));
        checker.reported(2, new DeadlockEvent.Requested(A));
        checker.reported(1, new DeadlockEvent.Blocked(CYCLE.getLast()));

        checker.reported(1, new DeadlockEvent.Detected(CYCLE));

        assertThat(broken).containsExactly(DeadlockExperiment.NO_FALSE_DEADLOCK);
    }
}
