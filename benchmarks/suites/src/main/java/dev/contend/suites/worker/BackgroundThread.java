package dev.contend.suites.worker;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** Gives a thread to a call that starts workers and waits for them, which leaves the caller free to time them. */
public final class BackgroundThread {
    private BackgroundThread() {}

    public interface Call {
        /** Runs {@code underWay} once the workers have begun, so that their start is in no score. */
        void run(Runnable underWay) throws Exception;
    }

    /** Returns once the call is under way, or has ended. */
    public static WindowTimer.Ending start(Call call) throws InterruptedException {
        var underWay = new CountDownLatch(1);
        var task = new FutureTask<>(() -> {
            try {
                call.run(underWay::countDown);
                return true;
            } finally {
                underWay.countDown();
            }
        });
        ThreadKind.PLATFORM.start("background", task);
        underWay.await();
        return WindowTimer.Ending.of(task);
    }
}
