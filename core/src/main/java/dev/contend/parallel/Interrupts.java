package dev.contend.parallel;

import dev.contend.process.Fork;

/** Where an interrupt does not simply propagate. */
final class Interrupts {
    private Interrupts() {}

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
