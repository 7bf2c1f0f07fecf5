package dev.contend.suites.ipc;

import static dev.contend.suites.ipc.IpcContender.FIBERS;
import static dev.contend.suites.ipc.IpcContender.JDK_TCP;
import static dev.contend.suites.ipc.IpcContender.JDK_TCP_SPINNING;
import static dev.contend.suites.ipc.IpcContender.SHARED_MEMORY;
import static dev.contend.suites.ipc.IpcContender.TCP;
import static dev.contend.suites.table.CaseTable.In.FULL;
import static dev.contend.suites.table.CaseTable.In.QUICK;

import dev.contend.harness.measure.plan.Pace;
import dev.contend.harness.measure.plan.Parameter;
import dev.contend.harness.model.ResultKey;
import dev.contend.ipc.Transport;
import dev.contend.suites.machine.MachineSuite;
import dev.contend.suites.table.CaseTable;
import dev.contend.suites.table.TabularSuite;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/** The {@code ipc} suite. */
public final class IpcSuite extends TabularSuite {

    private static final int SMALL = 64;
    private static final int LARGE = 60_000;
    private static final String PAUSE = "20us";

    public IpcSuite() {
        super(
                "ipc",
                "What does a message cost between fibers, between threads and between JVMs?",
                IpcBenchmark.class,
                IpcContender.values());
        takes(
                Parameter.between("bytes", "the size of a message", Messages.LEAST_BYTES, Transport.UDP.maxBytes()),
                Parameter.work("think", "work before each round trip or burst, which is not timed"));
        // A turn begins by waking the partner, often on the driver's core, and the kernel takes milliseconds to part
        // them.
        IntFunction<Pace> ofTurns = turns -> Pace.adaptive(Duration.ofMillis(50), Duration.ofMillis(100), turns);
        paces(ofTurns.apply(2), ofTurns.apply(5));
        overrunsBy(4000);
        matchup(TCP, List.of(JDK_TCP, JDK_TCP_SPINNING), "roundTrip", "stream");
        pays("roundTrip", MachineSuite.handOvers(2, 2));
        madeBy(THE_JDK, "jdk-tcp", "jdk-tcp-spinning");
        explains("roundTrip", "A message goes there and back");
        explains("stream", "Messages go one way, in bursts");
    }

    @Override
    protected void cases(CaseTable table, int cores) {
        int pair = Math.min(2, cores);
        var levels = List.of(IpcContender.PLATFORM, SHARED_MEMORY, TCP, JDK_TCP);
        var roundTrip = table.of("roundTrip", "bytes", "think").fixedThreads();
        var stream = table.of("stream", "bytes", "think").fixedThreads();

        roundTrip.row(QUICK, 2, pair, List.of(FIBERS, IpcContender.PLATFORM, SHARED_MEMORY, TCP), SMALL, PAUSE);

        roundTrip.row(FULL, 2, pair, List.of(TCP, JDK_TCP_SPINNING), SMALL, 0);
        roundTrip.row(FULL, 2, 1, List.of(TCP, JDK_TCP), SMALL, 0);
        roundTrip.row(FULL, 2, pair, List.of(IpcContender.values()), SMALL, PAUSE);
        roundTrip.row(FULL, 2, pair, levels, LARGE, PAUSE);
        stream.row(FULL, 2, pair, levels, SMALL, PAUSE);
    }

    @Override
    public Optional<String> objectionToContender(String contender, ResultKey key) {
        return objectIf(IpcContender.labelled(contender).spins() && Objects.equals(key.cores(), 1), "needs 2 cores");
    }
}
