package dev.contend.suites.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.contend.suites.worker.ThreadKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every adapter must do, at each capacity and in each shape that it admits to. */
class ChannelContractTest {
    private static final List<Capacity> CAPACITIES = List.of(Capacity.RENDEZVOUS, new Capacity(16), Capacity.UNBOUNDED);

    /** More than any bounded channel here holds. */
    private static final int MANY = 3000;

    static Stream<Arguments> contendersAtTheirCapacities() {
        return Arrays.stream(ChannelContender.values())
                .flatMap(contender -> CAPACITIES.stream()
                        .filter(capacity -> kindFor(contender, capacity).isPresent())
                        .map(capacity -> arguments(contender, capacity)));
    }

    private static Optional<ThreadKind> kindFor(ChannelContender contender, Capacity capacity) {
        return Arrays.stream(ThreadKind.values())
                .filter(kind -> contender
                        .objection(SharedEnds.ONE_TO_ONE, capacity, kind)
                        .isEmpty())
                .findFirst();
    }

    @Test
    void noContenderEscapesTheseTests() {
        assertThat(contendersAtTheirCapacities().map(each -> each.get()[0]))
                .contains((Object[]) ChannelContender.values());
    }

    @ParameterizedTest
    @MethodSource("contendersAtTheirCapacities")
    void everyElementArrivesOnceAndInOrder(ChannelContender contender, Capacity capacity) throws Exception {
        for (Topology shape : Topology.values()) {
            for (ThreadKind kind : ThreadKind.values()) {
                if (contender.objection(shape.sharedEnds(), capacity, kind).isEmpty()) {
                    var latencies = Turns.untilTimed(shape, 4, () -> contender.network(capacity, kind));

                    assertThat(latencies.getMaxValue())
                            .as("%s, %s", shape, kind)
                            .isPositive();
                }
            }
        }
    }

    /** The element that the receiver holds may or may not still take up room. */
    @ParameterizedTest
    @MethodSource("contendersAtTheirCapacities")
    void itHoldsAsMuchAsItsCapacityAndNoMore(ChannelContender contender, Capacity capacity) throws Exception {
        int room = Math.min(MANY, capacity.elements());
        ChannelNetwork<?> network =
                contender.network(capacity, kindFor(contender, capacity).orElseThrow());

        assertThat(sentWhileTheReceiverHoldsOne(network, room)).isBetween(room, room + 1);
    }

    @Test
    void aBufferThatIsTooLargeIsNoticed() throws Exception {
        var network = new ThreadNetwork<>(ThreadKind.VIRTUAL, _ -> new QueuePipe(new ArrayBlockingQueue<>(20)));

        assertThat(sentWhileTheReceiverHoldsOne(network, 18)).isGreaterThan(16 + 1);
    }

    /** Waits for so many sends, and then gives further ones some time. */
    private static <C> int sentWhileTheReceiverHoldsOne(ChannelNetwork<C> network, int atLeast)
            throws InterruptedException {
        var sent = new AtomicInteger(-1);
        var seen = new AtomicInteger(-1);
        C channel = network.channel(SharedEnds.ONE_TO_ONE);
        network.send(() -> sent.incrementAndGet() < MANY ? new Element(0, sent.get()) : null, channel);
        network.receive(channel, message -> {
            if (message.number == 0) {
                do {
                    LockSupport.parkNanos(10_000_000);
                } while (sent.get() < atLeast);
                seen.set(sent.get());
            }
            return message.number < MANY - 1;
        });
        network.start().await();
        return seen.get();
    }
}
