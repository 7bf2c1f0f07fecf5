package dev.contend.suites.machine;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.PaddedLong;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Two threads that raise one counter in turns, each waiting for the other's stroke. */
final class PingPong {
    private final boolean parks;
    private final PaddedLong strokes = new PaddedLong();
    private final AtomicReferenceArray<@Nullable Thread> players = new AtomicReferenceArray<>(2);

    private PingPong(boolean parks) {
        this.parks = parks;
    }

    static PingPong spinning() {
        return new PingPong(false);
    }

    static PingPong parking() {
        return new PingPong(true);
    }

    SelfTimed.Report play(ThreadKind kind, long nanos) throws InterruptedException {
        WindowResult measured =
                WorkerGroup.run(kind, List.of(window -> play(0, window), window -> play(1, window)), nanos);
        if (strokes.get() != measured.allOperations()) {
            throw new AssertionError(measured.allOperations() + " strokes left the counter at " + strokes.get());
        }
        return measured.report();
    }

    private void play(int side, MeasurementWindow window) {
        players.set(side, Thread.currentThread());
        // The partner may have struck before it knew whom to wake; then this thread sees that stroke before it parks.
        long done = 0;
        while (window.isOn()) {
            long mine = 2 * done + side;
            if (strokes.get() == mine) {
                strokes.set(mine + 1);
                wake(1 - side);
                window.completed(++done);
            } else if (parks) {
                LockSupport.park(this);
            } else {
                Thread.onSpinWait();
            }
        }
        wake(1 - side);
    }

    private void wake(int side) {
        if (parks) {
            // Orders the stroke before the look for the partner, who does the same the other way round.
            VarHandle.fullFence();
            LockSupport.unpark(players.get(side));
        }
    }
}
