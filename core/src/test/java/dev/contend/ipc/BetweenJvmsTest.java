package dev.contend.ipc;

import static dev.contend.ipc.Fixtures.bytes;
import static dev.contend.ipc.Fixtures.jvm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.ChannelClosedException;
import dev.contend.internal.Deadline;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import dev.contend.testing.Task;
import dev.contend.testing.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each child uses every transport, the semaphore and the store at once, since starting one is what takes time. */
class BetweenJvmsTest {
    private static final int UPDATES = 500;
    private static final int STORE_BYTES = 1 << 20;

    private final String name = Fixtures.name();
    private final List<IpcChannel<byte[]>> channels = new ArrayList<>();

    private String[] nameAndAddresses() {
        Stream.of(Transport.values()).forEach(transport -> channels.add(IpcChannel.open(transport, Codec.bytes())));
        return Stream.concat(Stream.of(name), channels.stream().map(IpcChannel::address))
                .toArray(String[]::new);
    }

    @AfterEach
    void leavesNoFile() throws IOException {
        channels.forEach(IpcChannel::close);
        assertThat(Fixtures.ownFiles()).isEmpty();
    }

    /** Its one element is longer than any wire holds, so most of it is still owed at the exit. */
    static final class Hasty {
        static void main(String[] arguments) throws InterruptedException {
            for (int i = 1; i < arguments.length; i++) {
                var channel = IpcChannel.join(arguments[i], Codec.bytes());
                assertThat(channel.trySend(bytes(0, channel.transport().maxBytes())))
                        .isTrue();
                channel.close();
            }
            System.exit(0);
        }
    }

    @Test
    void anExitWaitsForWhatWasAccepted() throws InterruptedException {
        Par.run(jvm(Hasty.class, nameAndAddresses()), _ -> {
            Fixtures.eventually("the child closes", channels.getLast()::isClosed);
            for (IpcChannel<byte[]> channel : channels) {
                assertThat(Arrays.equals(
                                channel.receive(), bytes(0, channel.transport().maxBytes())))
                        .isTrue();
                assertThat(channel.receiveOrNull()).isNull();
            }
        });
    }

    static final class Echo {
        static void main(String[] arguments) throws InterruptedException {
            Par.replicate(Execution.PLATFORM_THREADS, arguments.length - 1, pid -> {
                try (var channel = IpcChannel.join(arguments[pid + 1], Codec.bytes())) {
                    for (byte[] element = channel.receive(); element.length > 0; element = channel.receive()) {
                        channel.send(element);
                    }
                    channel.trySend(bytes(0, channel.transport().maxBytes()));
                }
            });
        }
    }

    @Test
    void aChildEchoesAndItsLastElementOutlivesItsMainMethod() throws InterruptedException {
        Par.run(
                jvm(Echo.class, nameAndAddresses()).options("-XX:ActiveProcessorCount=1", "-XX:TieredStopAtLevel=1"),
                pid -> {
                    for (IpcChannel<byte[]> channel : channels) {
                        for (int i = 1; i <= 200; i++) {
                            byte[] element = bytes(i, i * i);
                            channel.send(element);
                            assertThat(Arrays.equals(channel.receive(), element))
                                    .isTrue();
                        }
                        channel.send(new byte[0]);
                    }
                    for (IpcChannel<byte[]> channel : channels) {
                        Fixtures.eventually("the child closes", channel::isClosed);
                        assertThat(Arrays.equals(
                                        channel.receive(),
                                        bytes(0, channel.transport().maxBytes())))
                                .isTrue();
                        assertThat(channel.receiveOrNull()).isNull();
                    }
                });
    }

    /** Has a store open, and stays in the middle of its exit until it is told to go on. */
    static final class SlowToExit {
        static void main(String[] arguments) throws InterruptedException {
            IpcStore.open(arguments[0], 1);
            var semaphore = IpcSemaphore.open(arguments[0], 1);
            try (var channel = IpcChannel.join(arguments[1], Codec.text())) {
                SharedFile.leaveAll();
                channel.send("exiting");
                channel.receive();
                assertThatThrownBy(semaphore::tryAcquire).hasMessageContaining("exiting");
            }
        }
    }

    @Test
    void aJvmThatIsExitingKeepsNoFileAndDeletesNoLaterOne() throws Exception {
        try (var channel = IpcChannel.open(Transport.UNIX_SOCKET, Codec.text())) {
            Fork child;
            try (var _ = IpcStore.open(name, 1);
                    var _ = IpcSemaphore.open(name, 1)) {
                child = Fork.start(jvm(SlowToExit.class, name, channel.address()));
                channel.receive();
                assertThat(Fixtures.ownFiles()).hasSize(2);
            }
            assertThat(Fixtures.ownFiles()).isEmpty();
            try (var _ = IpcStore.open(name, 2)) {
                channel.send("go on");
                child.join();
                assertThat(Fixtures.ownFiles()).hasSize(1);
            }
        }
    }

    /** Adds to one number atomically, and to another in two steps that only the semaphore keeps together. */
    static final class Counter {
        static void main(String[] arguments) throws InterruptedException {
            try (var ready = IpcStore.open(arguments[0] + "-ready", 8);
                    var atomic = IpcStore.open(arguments[0] + "-atomic", 8);
                    var guarded = IpcStore.open(arguments[0] + "-guarded", 8);
                    var guard = IpcSemaphore.open(arguments[0], 1)) {
                ready.update(Counter::plusOne);
                new LockPoller().await(() -> number(ready.get()) == 2, Deadline.NEVER);
                for (int i = 0; i < UPDATES; i++) {
                    atomic.update(Counter::plusOne);
                }
                for (int i = 0; i < UPDATES; i++) {
                    guard.acquire();
                    byte[] next = plusOne(guarded.get());
                    guarded.update(_ -> next);
                    guard.release();
                }
            }
        }

        static byte[] plusOne(byte[] value) {
            long number = number(value);
            LockSupport.parkNanos(1);
            return Codec.longs().encode(number + 1);
        }

        static long number(byte[] value) {
            return value.length == 0 ? 0 : Codec.longs().decode(value);
        }
    }

    @Test
    void twoChildrenLoseNoUpdate() throws InterruptedException {
        try (var atomic = IpcStore.open(name + "-atomic", 8);
                var guarded = IpcStore.open(name + "-guarded", 8)) {
            Par.replicate(2, jvm(Counter.class, name));
            assertThat(Counter.number(atomic.get())).isEqualTo(2 * UPDATES);
            assertThat(Counter.number(guarded.get())).isEqualTo(2 * UPDATES);
        }
    }

    /** Holds the permit, and writes to the store and every channel without end. */
    static final class Victim {
        static void main(String[] arguments) throws InterruptedException {
            IpcSemaphore.open(arguments[0], 1).acquire();
            // Closing another handle must not drop the process's lock.
            IpcSemaphore.open(arguments[0], 1).close();
            IpcSemaphore.open(arguments[0] + "-own", 1).acquire();
            var store = IpcStore.open(arguments[0], STORE_BYTES);
            store.update(_ -> new byte[STORE_BYTES]);
            Par.replicate(Execution.PLATFORM_THREADS, arguments.length, pid -> {
                if (pid == 0) {
                    while (true) {
                        store.update(value -> {
                            Arrays.fill(value, (byte) (value[0] + 1));
                            return value;
                        });
                    }
                }
                var channel = IpcChannel.join(arguments[pid], Codec.bytes());
                channel.send(Codec.longs().encode(ProcessHandle.current().pid()));
                for (int i = 0; i < 200 || !channel.transport().mayLose(); i++) {
                    channel.send(bytes(i, 50_001));
                }
            });
        }
    }

    private static void checkWhole(byte[] value) {
        assertThat(value.length).isEqualTo(STORE_BYTES);
        assertThat(Arrays.mismatch(value, 0, STORE_BYTES - 1, value, 1, STORE_BYTES))
                .as("where it is torn")
                .isEqualTo(-1);
    }

    @Test
    void catchesATornValue() {
        byte[] torn = new byte[STORE_BYTES];
        Arrays.fill(torn, 0, 100, (byte) 1);
        assertThatThrownBy(() -> checkWhole(torn)).hasMessageContaining("torn");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 90})
    void aKilledChildLeavesErrorsItsPermitAndAWholeValue(int reads) throws Exception {
        try (var semaphore = IpcSemaphore.open(name, 1);
                var store = IpcStore.open(name, STORE_BYTES)) {
            Fork child = Fork.start(jvm(Victim.class, nameAndAddresses()));
            try {
                long pid = 0;
                for (IpcChannel<byte[]> channel : channels) {
                    pid = Codec.longs().decode(channel.receive());
                }
                assertThat(semaphore.tryAcquire()).isFalse();
                assertThatThrownBy(() -> IpcSemaphore.open(name + "-own", 2)).hasMessageContaining("size of 1, not 2");
                Task<Boolean> waiter = Threads.VIRTUAL.run(semaphore::acquire).blocked();
                for (int i = 0; i < reads; i++) {
                    checkWhole(store.get());
                }
                ProcessHandle.of(pid).orElseThrow().destroyForcibly();

                assertThatThrownBy(child::join)
                        .isInstanceOf(JvmFailedException.class)
                        .hasMessageContaining("signal 9");
                waiter.join();
            } finally {
                child.cancel();
            }
            checkWhole(store.get());
            assertThat(store.update(_ -> new byte[1])).hasSize(1);
            for (IpcChannel<byte[]> channel : channels) {
                assertThatThrownBy(() -> drain(channel))
                        .isInstanceOf(ChannelClosedException.class)
                        .hasCauseInstanceOf(PeerDiedException.class);
                assertThatThrownBy(() -> channel.send(new byte[1])).hasCauseInstanceOf(PeerDiedException.class);
            }
        }
    }

    private static void drain(IpcChannel<byte[]> channel) {
        int received = 0;
        for (byte[] element : channel) {
            assertThat(Arrays.equals(element, bytes(received++ + (int) channel.lost(), 50_001)))
                    .isTrue();
        }
    }
}
