package dev.contend.internal;

/** Waits through interrupts: a wait is taken up again after each, and the interrupt is set again at its end. */
public final class Interrupts {
    /** A wait that says whether it ended in time. */
    @FunctionalInterface
    public interface Wait {
        boolean await() throws InterruptedException;
    }

    /** A wait for the end of threads or processes. */
    @FunctionalInterface
    public interface Join {
        void join() throws InterruptedException;
    }

    private Interrupts() {}

    public static boolean awaitRegardless(Wait wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.await();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void joinRegardless(Join ending) {
        awaitRegardless(() -> {
            ending.join();
            return true;
        });
    }
}
