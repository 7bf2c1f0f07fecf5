package dev.contend.suites.fiber;

import dev.contend.suites.worker.BackgroundThread;
import dev.contend.suites.worker.MeasurementWindow;
import dev.contend.suites.worker.WindowResult;
import dev.contend.suites.worker.WindowTimer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** One turn of tasks that work and give way. An operation is one yield. */
final class Switching {
    /** The JDK does not promise that a yield lets another thread run, only that it nearly always does. */
    private static final double MOST_REPEATS = 0.01;

    private final WindowTimer windowTimer = new WindowTimer();
    private final MeasurementWindow[] windows;
    private final boolean oneAtATime;
    private final Runnable think;
    private int last = -1;
    private long repeats;

    /** Only tasks that run one at a time are verified: for others, knowing who ran last would cost more than a yield. */
    Switching(int tasks, boolean oneAtATime, Runnable think) {
        this.think = think;
        this.oneAtATime = oneAtATime;
        windows = Stream.generate(windowTimer::newWindow).limit(tasks).toArray(MeasurementWindow[]::new);
    }

    WindowResult run(Switcher switcher, long nanos) throws InterruptedException {
        WindowResult measured = windowTimer.measure(
                nanos,
                BackgroundThread.start(underWay -> switcher.takeTurns(windows.length, task -> step(task, underWay))));
        if ((double) repeats > MOST_REPEATS * (double) measured.allOperations()) {
            throw new AssertionError(repeats + " of " + measured.allOperations() + " yields let no other task run");
        }
        return measured;
    }

    private boolean step(int task, Runnable underWay) {
        if (oneAtATime) {
            repeats += task == last ? 1 : 0;
            last = task;
        }
        think.run();
        MeasurementWindow window = windows[task];
        // Once the last task is back for more, all have been started.
        if (window.count() == 1 && task == windows.length - 1) {
            underWay.run();
        }
        return window.isOn();
    }

    /** Something whose tasks can give way to each other. */
    interface Switcher {
        /** Each task gives way for as long as it is told to go on. Returns when all have ended. */
        void takeTurns(int tasks, IntPredicate goesOn) throws InterruptedException;
    }
}
