package dev.contend.suites.ipc;

import dev.contend.channel.Channel;
import dev.contend.fiber.Scheduler;
import dev.contend.ipc.Transport;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import dev.contend.suites.table.Contender;
import java.io.IOException;
import java.util.List;

/** Where the two parties run and what joins them, from the least isolation to the most. */
enum IpcContender implements Contender {
    FIBERS("two fibers on their own carrier, with a Channel each way"),
    VIRTUAL("two virtual threads, with a Channel each way"),
    PLATFORM("two platform threads, with a Channel each way"),
    SHARED_MEMORY("two JVMs, with an IpcChannel in shared memory"),
    PIPE("two JVMs, with an IpcChannel over pipes"),
    UNIX_SOCKET("two JVMs, with an IpcChannel over a Unix socket"),
    UDP("two JVMs, with an IpcChannel over UDP"),
    TCP("two JVMs, with an IpcChannel over TCP"),
    JDK_TCP("two JVMs, with a bare blocking SocketChannel"),
    JDK_TCP_SPINNING("two JVMs, with a bare SocketChannel that they poll");

    /** A burst is long enough that waiting for its echo hardly counts, and short beside a turn. */
    private static final int BURST_BYTES = 4 << 20;

    private static final int BURST_MESSAGES = 512;

    /** What fits in the smallest usual socket buffer, with the kernel's overhead. A loss would fail the benchmark. */
    private static final int UDP_BURST_BYTES = 1 << 17;

    private static final int UDP_BURST_MESSAGES = 64;

    private final String description;

    IpcContender(String description) {
        this.description = description;
    }

    static IpcContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    Route route(int bytes) throws IOException, InterruptedException {
        return switch (this) {
            case FIBERS -> new LocalRoute(Execution.fibers(Scheduler.ownCarrier()), bytes);
            case VIRTUAL -> new LocalRoute(Execution.VIRTUAL_THREADS, bytes);
            case PLATFORM -> new LocalRoute(Execution.PLATFORM_THREADS, bytes);
            default -> new RemoteRoute(this, bytes);
        };
    }

    /** The JDK's contenders use theirs only to find each other. */
    Transport transport() {
        return isJdk() ? Transport.UNIX_SOCKET : Transport.valueOf(name());
    }

    boolean isJdk() {
        return this == JDK_TCP || spins();
    }

    boolean spins() {
        return this == JDK_TCP_SPINNING;
    }

    /** How many messages a stream sends before it waits for an echo. */
    int burst(int bytes) {
        return this == UDP
                ? Math.min(UDP_BURST_BYTES / bytes, UDP_BURST_MESSAGES)
                : Math.min(BURST_BYTES / bytes, BURST_MESSAGES);
    }

    /** Two members of a {@code Par}, which pass references through channels. */
    private static final class LocalRoute implements Route {
        /** As much as a ring in shared memory holds. */
        private static final int BUFFERED_BYTES = 1 << 18;

        private final Execution execution;
        private final Port near;
        private final Port far;

        LocalRoute(Execution execution, int bytes) {
            this.execution = execution;
            Channel<byte[]> there = Channel.buffered(BUFFERED_BYTES / bytes);
            Channel<byte[]> back = Channel.buffered(1);
            near = new Port.Local(there, back);
            far = new Port.Local(back, there);
        }

        @Override
        public void turn(RequestDriver driver, long nanos) throws InterruptedException {
            long first = driver.sent();
            Par.run(execution, pid -> driver.messages().answer(far, first), pid -> {
                driver.drive(near, nanos);
                near.send(new byte[0]);
            });
        }

        @Override
        public List<ProcessHandle> processes() {
            return List.of(ProcessHandle.current());
        }

        @Override
        public void close() {}
    }
}
