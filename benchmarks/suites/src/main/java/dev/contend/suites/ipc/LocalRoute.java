package dev.contend.suites.ipc;

import dev.contend.channel.Channel;
import dev.contend.process.Execution;
import dev.contend.process.Par;
import java.util.List;

/** Two members of a {@code Par}, which pass references through channels. */
final class LocalRoute implements Route {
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
    public void turn(Driver driver, long nanos) throws InterruptedException {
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
