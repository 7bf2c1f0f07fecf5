package dev.contend.internal;

/** The last step of a join: the thread has said that it is done, and is a few instructions from its end. */
public final class Exits {
    private static final SpinPolicy SPIN_POLICY = SpinPolicy.forPartner(true);

    private Exits() {}

    /** Returns once the thread is no longer alive. Keeps an interrupt for later. */
    public static void await(Thread thread) {
        if (thread.isAlive() && !SPIN_POLICY.spinUntil(() -> !thread.isAlive())) {
            Interrupts.joinRegardless(thread::join);
        }
    }
}
