package dev.contend.suites.process;

import dev.contend.suites.crew.Background;
import dev.contend.suites.crew.Timekeeper;
import dev.contend.suites.crew.Window;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One turn of members that pass numbers round a loop of links. */
abstract class Circuit {
    final Timekeeper timekeeper = new Timekeeper();

    private volatile @Nullable String fault;

    /** One of them runs {@code underWay} when the first number has come round. */
    abstract List<Job> members(Supplier<Link> links, Runnable underWay);

    final Window run(Construct construct, Supplier<Link> links, long nanos) throws InterruptedException {
        Window window = timekeeper.measure(
                nanos,
                Background.start(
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
