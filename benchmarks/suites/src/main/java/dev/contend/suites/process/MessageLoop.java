package dev.contend.suites.process;

import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.worker.BackgroundThread;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One turn of members that pass numbers round a loop of links. */
abstract class MessageLoop {
    final WindowTimer windowTimer = new WindowTimer();

    private volatile @Nullable String fault;

    /** One of them runs {@code underWay} when the first number has come round. */
    abstract List<RepeatableProcess> members(Supplier<RendezvousAdapter> links, Runnable underWay);

    final WindowResult run(Construct construct, Supplier<RendezvousAdapter> links, long nanos)
            throws InterruptedException {
        WindowResult window = windowTimer.measure(
                nanos,
                BackgroundThread.start(
                        underWay -> construct.parallel(members(links, underWay)).run()));
        if (fault != null) {
            throw new AssertionError(fault);
        }
        return window;
    }

    /** It does not throw, since the peers would leave the other members waiting for ever. */
    final void expect(long due, long received) {
        if (received != due && fault == null) {
            fault = "a number was lost, repeated or changed: " + due + " was due, and " + received + " came";
        }
    }
}
