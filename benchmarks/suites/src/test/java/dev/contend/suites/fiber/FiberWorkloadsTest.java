package dev.contend.suites.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.EnumSource.Mode.MATCH_NONE;

import dev.contend.fiber.Fiber;
import dev.contend.harness.measure.gate.Gate;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.Work;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class FiberWorkloadsTest {
    private static final long NANOS = 2_000_000;

    /** Fibers on their own carrier, for a test to plant a fault in. */
    private static class Faulty extends StackfulTasks<Fiber> {
        private final FiberTasks sound = FiberTasks.onOwnCarrier();

        @Override
        void runParent(TaskBody parent) throws InterruptedException {
            sound.runParent(parent);
        }

        @Override
        Fiber start(TaskBody child) {
            return sound.start(child);
        }

        @Override
        void join(Fiber child) throws InterruptedException {
            sound.join(child);
        }

        @Override
        void giveWay() {
            sound.giveWay();
        }

        @Override
        Gate newGate() {
            return sound.newGate();
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyContenderSwitches(TaskContender contender) throws InterruptedException {
        WindowResult window = new Switching(3, contender.runsOneAtATime(), Work.NONE).run(contender.switcher(), NANOS);

        assertThat(window.allOperations()).isGreaterThan(3);
    }

    @ParameterizedTest
    @EnumSource(mode = MATCH_NONE, names = "COROUTINE.*")
    void everyKindOfTaskIsCreatedAndParked(TaskContender contender) throws InterruptedException {
        assertThat(Creation.run(contender.tasks(), 50, Work.NONE, 0).operations())
                .isEqualTo(50);
        assertThat(new Parking(50).run(contender.tasks(), NANOS).operations()).isGreaterThanOrEqualTo(50);
    }

    /** The buffers hold more than the sender may have on their way, so it must be able to wait for its receipts. */
    @ParameterizedTest
    @EnumSource
    void everyChainDelivers(ChainContender contender) throws InterruptedException {
        var timed = Turn.newHistogram();
        for (long nanos = NANOS; timed.getTotalCount() == 0; nanos *= 2) {
            contender.chain().run(32, 8192, Work.NONE, nanos, timed::add);
        }

        assertThat(timed.getMaxValue()).isPositive();
    }

    @Test
    void aYieldThatSometimesKeepsTheTurnIsFound() {
        var lazy = new Faulty() {
            private int calls;

            @Override
            void giveWay() {
                if (calls++ % 4 != 0) {
                    super.giveWay();
                }
            }
        };

        assertThatThrownBy(() -> new Switching(2, true, Work.NONE).run(lazy, NANOS))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("let no other task run");
    }

    @Test
    void aJoinThatDoesNotWaitIsFound() {
        var hasty = new Faulty() {
            @Override
            void join(Fiber child) {}
        };

        assertThatThrownBy(() -> Creation.run(hasty, 5, Work.NONE, 0)).hasMessageContaining("had run 0 times");
        assertThatThrownBy(() -> new Parking(5).run(hasty, 0)).hasMessageContaining("had run 0 times");
    }

    @Test
    void aGateThatParksNobodyIsFound() {
        var ajar = new Faulty() {
            @Override
            Gate newGate() {
                return new Gate(() -> {}, () -> {});
            }
        };

        assertThatThrownBy(() -> new Parking(5).run(ajar, 0)).hasMessageContaining("before it was opened");
    }

    @Test
    void aFailedCheckInAFiberReachesTheCaller() throws InterruptedException {
        Runnable failing = () -> {
            throw new AssertionError("planted");
        };
        WindowTimer.Ending ending = FiberTasks.withBaton().startAll(List.of(failing));

        assertThatThrownBy(ending::await).isInstanceOf(AssertionError.class).hasMessage("planted");
    }

    /** The tolerance is for the stacks, which shrink as their code is compiled. */
    @Test
    void weighingFindsWhatATaskKeepsAndNotItsGarbage() throws InterruptedException {
        int ballast = 20_000;
        double keeping = new Parking(1000).weigh(allocating(ballast, true));
        double dropping = new Parking(1000).weigh(allocating(ballast, false));

        assertThat(keeping - dropping).isCloseTo(ballast, within(0.2 * ballast));
    }

    private static Tasks allocating(int bytes, boolean keeps) {
        return new Faulty() {
            @Override
            Fiber start(TaskBody child) {
                var ballast = new AtomicReference<>(new byte[bytes]);
                if (!keeps) {
                    ballast.set(null);
                }
                return super.start(() -> {
                    try {
                        child.run();
                    } finally {
                        Reference.reachabilityFence(ballast);
                    }
                });
            }
        };
    }

    @Test
    void aContenderIsKeptToItsOwnBenchmarks() {
        assertThat(fitting("creation")).containsExactly("fiber", "baton", "virtual", "kotlin");
        assertThat(fitting("switching")).isEqualTo(Contender.labels(List.of(TaskContender.values())));
        assertThat(fitting("stages")).isEqualTo(Contender.labels(List.of(ChainContender.values())));
    }

    private static List<String> fitting(String method) {
        var suite = new FiberSuite();
        var key = new ResultKey(FiberBenchmark.class.getName() + "." + method, Mode.THROUGHPUT, 2, 1, Map.of());
        return suite.contenders().keySet().stream()
                .filter(label -> suite.objectionToContender(label, key).isEmpty())
                .toList();
    }
}
