package dev.contend.suites.fiber;

import dev.contend.suites.crew.Background;
import dev.contend.suites.crew.Shift;
import dev.contend.suites.crew.Timekeeper;
import dev.contend.suites.crew.Window;
import java.util.stream.Stream;

/** One turn of tasks that do nothing but give way. An operation is one yield. */
final class Switching {
    /** The JDK does not promise that a yield lets another thread run, only that it nearly always does. */
    private static final double MOST_REPEATS = 0.01;

    private final Timekeeper timekeeper = new Timekeeper();
    private final Shift[] shifts;
    private final boolean oneAtATime;
    private int last = -1;
    private long repeats;

    /** Only tasks that run one at a time are verified: for others, knowing who ran last would cost more than a yield. */
    Switching(int tasks, boolean oneAtATime) {
        this.oneAtATime = oneAtATime;
        shifts = Stream.generate(timekeeper::newShift).limit(tasks).toArray(Shift[]::new);
    }

    Window run(Switcher switcher, long nanos) throws InterruptedException {
        Window window = timekeeper.measure(
                nanos, Background.start(underWay -> switcher.takeTurns(shifts.length, task -> step(task, underWay))));
        if ((double) repeats > MOST_REPEATS * (double) window.allOperations()) {
            throw new AssertionError(repeats + " of " + window.allOperations() + " yields let no other task run");
        }
        return window;
    }

    private boolean step(int task, Runnable underWay) {
        if (oneAtATime) {
            repeats += task == last ? 1 : 0;
            last = task;
        }
        Shift shift = shifts[task];
        // Once the last task is back for more, all have been started.
        if (shift.count() == 1 && task == shifts.length - 1) {
            underWay.run();
        }
        return shift.isOn();
    }
}
