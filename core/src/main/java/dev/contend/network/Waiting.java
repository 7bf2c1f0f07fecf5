package dev.contend.network;

/** Waits through interrupts. */
final class Waiting {
    /** A wait that can be taken up again. */
    @FunctionalInterface
    interface Wait {
        boolean await() throws InterruptedException;
    }

    private Waiting() {}

    /** Returns what the wait does, with the interrupt set again if there was one. */
    static boolean uninterruptibly(Wait wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.await();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
