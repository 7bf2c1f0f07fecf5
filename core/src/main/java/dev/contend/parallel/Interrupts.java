package dev.contend.parallel;

import dev.contend.process.Fork;
import java.util.concurrent.CancellationException;

/** The two places where an interrupt does not simply propagate. */
final class Interrupts {
    private Interrupts() {}

    /** Finds the interrupt that a channel's iterator had to wrap. Anything else is returned as it is. */
    static Throwable unwrap(Throwable thrown) {
        return thrown instanceof CancellationException && thrown.getCause() instanceof InterruptedException interrupt
                ? interrupt
                : thrown;
    }

    /** Waits for processes that have been told to end, and keeps any interrupt for later. */
    static void joinRegardless(Fork ending) {
        boolean interrupted = false;
        while (true) {
            try {
                ending.join();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
