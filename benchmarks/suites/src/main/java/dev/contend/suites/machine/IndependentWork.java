package dev.contend.suites.machine;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.crew.Crew;
import dev.contend.suites.crew.Shift;
import dev.contend.suites.crew.SpeedUp;
import dev.contend.suites.crew.ThreadKind;
import dev.contend.suites.crew.Window;
import java.util.Collections;

/** Threads that compute and share nothing, against one such thread: the most speed-up that the cores allow. */
final class IndependentWork {
    /** Some ten microseconds, so that a turn has hundreds of operations. */
    private static final int ARGUMENT = 20;

    private static final long EXPECTED = Fibonacci.iterative(ARGUMENT);

    private IndependentWork() {}

    static SelfTimed.Report measure(int threads, long nanos) throws InterruptedException {
        Window alone = run(1, nanos / 2);
        Window together = run(threads, nanos / 2);
        return SpeedUp.addTo(together.report(), together.rate() / alone.rate(), threads);
    }

    private static Window run(int threads, long nanos) throws InterruptedException {
        return Crew.run(ThreadKind.PLATFORM, Collections.nCopies(threads, IndependentWork::compute), nanos);
    }

    private static void compute(Shift shift) {
        long done = 0;
        while (shift.isOn()) {
            long result = Fibonacci.recursive(ARGUMENT);
            if (result != EXPECTED) {
                throw new AssertionError("fib(" + ARGUMENT + ") came out as " + result);
            }
            shift.completed(++done);
        }
    }
}
