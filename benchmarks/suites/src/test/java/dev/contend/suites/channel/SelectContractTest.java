package dev.contend.suites.channel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.suites.worker.ThreadKind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every select's adapter must do. */
class SelectContractTest {
    private static final int BRANCHES = 4;

    @ParameterizedTest
    @EnumSource(SelectContender.class)
    void everyElementArrivesOnceAndInOrder(SelectContender contender) throws Exception {
        for (ThreadKind kind : ThreadKind.values()) {
            // With idle branches, with one sender for each, and with a branch that two share.
            fanIn(1, () -> contender.network(Capacity.UNBOUNDED, kind));
            fanIn(BRANCHES, () -> contender.network(new Capacity(16), kind));
            fanIn(BRANCHES + 1, () -> contender.network(Capacity.RENDEZVOUS, kind));
            var latencies = Turns.<SelectingNetwork<?>>untilTimed(
                    1,
                    () -> contender.network(SelectShapes.ALL_READY_CAPACITY, kind),
                    (traffic, network) -> SelectShapes.allReady(BRANCHES, traffic, network));

            assertThat(latencies.getMaxValue()).isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {"JCSP", "JCSP_PRIORITY"},
            mode = EnumSource.Mode.EXCLUDE)
    void itSendsAndSharesItsChannels(SelectContender contender) throws Exception {
        for (ThreadKind kind : ThreadKind.values()) {
            // SelectSuite keeps Jox from sending to a buffer, and says why.
            for (Capacity capacity : List.of(
                    Capacity.RENDEZVOUS, contender == SelectContender.JOX ? Capacity.UNBOUNDED : new Capacity(4))) {
                assertThat(Turns.<SelectingNetwork<?>>untilTimed(
                                        4,
                                        () -> contender.network(capacity, kind),
                                        (traffic, network) -> SelectShapes.fanOut(3, traffic, network))
                                .getMaxValue())
                        .isPositive();
            }
            assertThat(Turns.<SelectingNetwork<?>>untilTimed(
                                    5,
                                    () -> contender.network(Capacity.RENDEZVOUS, kind),
                                    (traffic, network) -> SelectShapes.contended(5, 2, traffic, network))
                            .getMaxValue())
                    .isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource(SelectContender.class)
    void afterATimeoutItSelectsAgain(SelectContender contender) throws Exception {
        assertThat(lateElements(contender.network(Capacity.RENDEZVOUS, ThreadKind.VIRTUAL)))
                .containsExactly(7L, Element.END.number);
    }

    private static <C> List<Long> lateElements(SelectingNetwork<C> network) throws InterruptedException {
        var unsent = new ArrayDeque<>(List.of(new Element(0, 7), Element.END));
        var received = new ArrayList<Long>();
        C channel = network.channel(SharedEnds.ONE_TO_ONE);
        network.gatherWithin(
                List.of(channel),
                Duration.ofMillis(1),
                message -> received.add(message.number) && message != Element.END);
        network.send(
                () -> {
                    LockSupport.parkNanos(10_000_000);
                    return unsent.poll();
                },
                channel);
        network.start().await();
        return received;
    }

    private static void fanIn(int senders, Supplier<SelectingNetwork<?>> networks) throws InterruptedException {
        var latencies = Turns.untilTimed(
                senders + 1,
                networks,
                (traffic, network) -> SelectShapes.fanIn(senders, BRANCHES, null, traffic, network));

        assertThat(latencies.getMaxValue()).isPositive();
    }

    /** A random choice misses the bound of 800 in 4,000 with a chance of less than one in a trillion. */
    @ParameterizedTest
    @EnumSource(names = {"SELECT", "JCSP", "KOTLIN_UNBIASED"})
    void aFairSelectServesEveryReadyBranch(SelectContender contender) throws Exception {
        assertThat(Arrays.stream(chosen(contender.network(SelectShapes.ALL_READY_CAPACITY, ThreadKind.VIRTUAL)))
                        .min()
                        .orElseThrow())
                .isGreaterThan(800);
    }

    @ParameterizedTest
    @EnumSource(
            names = {"SELECT", "JCSP", "KOTLIN_UNBIASED"},
            mode = EnumSource.Mode.EXCLUDE)
    void aSelectByPriorityServesOnlyTheFirst(SelectContender contender) throws Exception {
        assertThat(chosen(contender.network(SelectShapes.ALL_READY_CAPACITY, ThreadKind.VIRTUAL)))
                .containsExactly(4000, 0, 0, 0);
    }

    /** How often each branch is chosen in 4,000 selects when all are ready. */
    private static <C> int[] chosen(SelectingNetwork<C> network) throws InterruptedException {
        int[] counts = new int[BRANCHES];
        List<Sender> senders = IntStream.range(0, BRANCHES)
                .<Sender>mapToObj(id -> () -> new Element(id, 0))
                .toList();
        List<C> branches = senders.stream()
                .map(_ -> network.channel(SharedEnds.ONE_TO_ONE))
                .toList();
        network.refill(senders, branches, message -> {
            counts[message.sender]++;
            return Arrays.stream(counts).sum() < 4000;
        });
        network.start().await();
        return counts;
    }
}
