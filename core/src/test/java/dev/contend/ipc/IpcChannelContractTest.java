package dev.contend.ipc;

import static dev.contend.ipc.Fixtures.BRIEFLY;
import static dev.contend.ipc.Fixtures.LONG;
import static dev.contend.ipc.Fixtures.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.contend.channel.ChannelClosedException;
import dev.contend.fiber.Scheduler;
import dev.contend.ipc.Fixtures.Ends;
import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import dev.contend.process.Self;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Both ends are in this JVM, over real sockets, pipes and files. {@link BetweenJvmsTest} has them apart. */
@ParameterizedClass
@EnumSource(Transport.class)
class IpcChannelContractTest {
    @Parameter
    Transport transport;

    private Ends<byte[]> ends;
    private IpcChannel<byte[]> near;
    private IpcChannel<byte[]> far;

    @BeforeEach
    void connect() throws InterruptedException {
        ends = Ends.over(transport, Codec.bytes());
        near = ends.near();
        far = ends.far();
    }

    @AfterEach
    void leavesNoFileOrThread() throws Exception {
        ends.close();
        assertThat(Fixtures.ownFiles()).isEmpty();
        Fixtures.eventually(
                "its threads end",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("contend-ipc")));
    }

    @Test
    void carriesEverySizeBothWays() throws InterruptedException {
        for (int length : new int[] {0, 1, 4095, 65_000, Math.min(1 << 20, transport.maxBytes()), 7}) {
            byte[] element = bytes(length, length);
            assertThat(near.trySend(element)).isTrue();
            assertThat(Arrays.equals(far.receive(), element)).isTrue();
            assertThat(far.trySend(element)).isTrue();
            assertThat(Arrays.equals(near.receive(), element)).isTrue();
        }
    }

    @Test
    void refusesBadElementsAndGoesOn() throws InterruptedException {
        assertThatThrownBy(() -> near.send(new byte[transport.maxBytes() + 1]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("carries " + transport.maxBytes());
        assertThatThrownBy(() -> near.send(null)).hasMessage("Null is not an element");
        near.send(bytes(1, 1));
        assertThat(far.receive()).isEqualTo(bytes(1, 1));
    }

    @Test
    void aReceiveThatGivesUpLosesNothing() throws Exception {
        assertThat(far.tryReceive()).isNull();
        assertThat(far.tryReceive(BRIEFLY)).isNull();
        for (Threads kind : Threads.values()) {
            Task<byte[]> receiver = kind.call(far::receive).blocked();
            receiver.thread().interrupt();
            assertThatThrownBy(receiver::join).isInstanceOf(InterruptedException.class);
        }
        near.send(bytes(1, 9));
        Thread.currentThread().interrupt();
        assertThatThrownBy(far.iterator()::hasNext).isInstanceOf(CancellationException.class);
        assertThat(far.trySend(bytes(2, 9))).isTrue();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(far.tryReceive(LONG)).isEqualTo(bytes(1, 9));
        assertThat(near.receive()).isEqualTo(bytes(2, 9));
    }

    @Test
    void aSendThatGivesUpHasNoEffectAndOneThatDidNotSurvivesTheClose() throws Exception {
        assumeFalse(transport.mayLose());
        int sent = 0;
        while (near.trySend(bytes(sent, 50_001), BRIEFLY)) {
            sent++;
        }
        near.close();
        int received = 0;
        for (byte[] element : far) {
            assertThat(Arrays.equals(element, bytes(received++, 50_001))).isTrue();
        }
        assertThat(received).isEqualTo(sent).isPositive();
    }

    @Test
    void anInterruptInTheMiddleOfAnElementLetsItThrough() throws Exception {
        assumeFalse(transport.mayLose());
        byte[] huge = bytes(1, transport.maxBytes());
        Task<Boolean> first = Threads.PLATFORM
                .call(() -> {
                    near.send(huge);
                    return Thread.interrupted();
                })
                .blocked();
        first.thread().interrupt();
        assertThat(first.join()).isTrue();
        Task<Boolean> second = Threads.VIRTUAL.run(() -> near.send(bytes(2, 2))).blocked();
        second.thread().interrupt();
        assertThatThrownBy(second::join).isInstanceOf(InterruptedException.class);

        assertThat(Arrays.equals(far.receive(), huge)).isTrue();
        near.send(bytes(3, 3));
        assertThat(far.receive()).isEqualTo(bytes(3, 3));
    }

    @Test
    void manyImpatientThreadsMoveEachElementOnce() throws Exception {
        assumeFalse(transport.mayLose());
        int each = 400;
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        Body sender = pid -> {
            for (int i = pid * each; i < (pid + 1) * each; i++) {
                byte[] element =
                        ByteBuffer.allocate(i % 40 == 0 ? 300_000 : 4).putInt(i).array();
                while (!near.trySend(element, Duration.ofNanos(i * 100L))) {
                    Self.yield();
                }
            }
        };
        Body receiver = pid -> {
            for (int i = 0; i < each; i++) {
                byte[] element = pid == 0 ? far.tryReceive(Duration.ofNanos(1000)) : null;
                assertThat(seen.add(ByteBuffer.wrap(element == null ? far.receive() : element)
                                .getInt()))
                        .isTrue();
            }
        };
        Par.run(pid -> Par.replicate(Execution.PLATFORM_THREADS, 3, sender), pid -> Par.replicate(3, receiver));
        assertThat(seen).hasSize(3 * each);
        assertThat(far.tryReceive()).isNull();
    }

    @Test
    void aReceiverThatOvertakesWakesTheOneItPassed() throws Exception {
        for (int round = 0; round < 30; round++) {
            Task<byte[]> sleeper = Threads.VIRTUAL.call(far::receive).blocked();
            near.send(bytes(0, 1));
            near.send(bytes(0, 1));
            assertThat(far.receive()).hasSize(1);
            assertThat(sleeper.join()).hasSize(1);
        }
    }

    @Test
    void aWaitStopsOnlyItsFiber() throws InterruptedException {
        for (Scheduler scheduler : List.of(Scheduler.ownCarrier(), Scheduler.baton())) {
            List<String> order = new ArrayList<>();
            Par.run(
                    Execution.fibers(scheduler.failingAfter(Duration.ZERO)),
                    pid -> order.add("got " + far.receive().length),
                    pid -> {
                        order.add("sending");
                        near.send(bytes(1, 5));
                    });
            assertThat(order).containsExactly("sending", "got 5");
        }
    }

    @Test
    void anIdleWaiterStaysAsleep() throws Exception {
        Task<byte[]> receiver = Threads.PLATFORM.call(far::receive).blocked();
        long before = Fixtures.cpuNanos(receiver.thread());
        Thread.sleep(100);
        assertThat(Fixtures.cpuNanos(receiver.thread()) - before).isLessThan(5_000_000);
        near.send(bytes(1, 1));
        assertThat(receiver.join()).hasSize(1);
    }

    @Test
    void anOrderlyCloseComesAfterWhatWasSent() throws InterruptedException {
        far.send(bytes(0, 100));
        near.send(bytes(1, 1));
        near.close();
        near.close(new IOException("too late"));
        Fixtures.eventually("the JVM may exit", () -> !Fixtures.keepsJvmAlive());
        assertThatThrownBy(near::receive)
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
        assertThat(far.receive()).isEqualTo(bytes(1, 1));
        assertThat(far.receiveOrNull()).isNull();
        assertThat(far.isClosed()).isTrue();
        assertThatThrownBy(far::tryReceive)
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
        assertThatThrownBy(() -> far.send(bytes(1, 1)))
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
    }

    @Test
    void anErrorReachesThoseWhoWaitAtBothEnds() {
        Task<byte[]> here = Threads.VIRTUAL.call(near::receiveOrNull).blocked();
        Task<byte[]> there = Threads.PLATFORM.call(far::receiveOrNull).blocked();
        var error = new IllegalStateException("no ink");
        near.close(error);
        assertThatThrownBy(here::join)
                .isInstanceOf(ChannelClosedException.class)
                .cause()
                .isSameAs(error);
        assertThatThrownBy(there::join)
                .cause()
                .isNotInstanceOf(PeerDiedException.class)
                .hasMessage("The peer failed with " + error);
    }

    @Test
    void aCloseRefusesASenderThatWaits() {
        assumeFalse(transport.mayLose());
        Task<Boolean> sender = Threads.PLATFORM
                .run(() -> {
                    while (true) {
                        near.send(new byte[100_000]);
                    }
                })
                .blocked();
        far.close();
        assertThatThrownBy(sender::join)
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
    }

    @Test
    void whatIsNotReceivedIsCountedAsLost() throws InterruptedException {
        int sent = 0;
        while (sent < 500 && near.trySend(bytes(sent, 60_000))) {
            sent++;
        }
        near.close();
        int received = 0;
        while (far.receiveOrNull() != null) {
            received++;
        }
        assertThat(received + far.lost()).isEqualTo(sent);
        assertThat(far.lost() > 0).isEqualTo(transport.mayLose());
    }

    @Test
    void itsFilesArePrivateAndLastUntilOneProcessHasJoined() throws Exception {
        assertThat(Fixtures.ownFiles()).isEmpty();
        assertThatThrownBy(() -> IpcChannel.join(near.address(), Codec.bytes()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("has been joined");
        try (var lonely = IpcChannel.open(transport, Codec.text())) {
            assertThat(lonely.trySend("anyone?", BRIEFLY)).isFalse();
            assertThat(Fixtures.ownFiles())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.getPosixFilePermissions(file))
                            .isEqualTo(PosixFilePermissions.fromString("rw-------")));
        }
    }
}
