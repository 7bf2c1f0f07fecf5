package dev.contend.suites.machine;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.SpeedUp;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WorkerGroup;
import java.util.Collections;

/** Threads that compute and share nothing, against one such thread: the most speed-up that the cores allow. */
final class IndependentWork {
    /** Some ten microseconds, so that a turn has hundreds of operations. */
    private static final int ARGUMENT = 20;

    private static final long EXPECTED = Fibonacci.iterative(ARGUMENT);

    private IndependentWork() {}

    static SelfTimed.Report measure(int threads, long nanos) throws InterruptedException {
        WindowResult alone = run(1, nanos / 2);
        WindowResult together = run(threads, nanos / 2);
        return SpeedUp.addTo(together.report(), together.rate() / alone.rate(), threads);
    }

    private static WindowResult run(int threads, long nanos) throws InterruptedException {
        return WorkerGroup.run(ThreadKind.PLATFORM, Collections.nCopies(threads, IndependentWork::compute), nanos);
    }

    private static void compute(MeasurementWindow window) {
        long done = 0;
        while (window.isOn()) {
            long result = Fibonacci.recursive(ARGUMENT);
            if (result != EXPECTED) {
                throw new AssertionError("fib(" + ARGUMENT + ") came out as " + result);
            }
            window.completed(++done);
        }
    }
}
