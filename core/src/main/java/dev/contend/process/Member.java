package dev.contend.process;

/** A handle on one process, which any thread may use. On a process that has ended the commands do nothing. */
public sealed interface Member permits ProcessControl {
    /** Its place among the members of its constructor, from 0. */
    int pid();

    State state();

    /**
     * Asks it to stay {@linkplain State#BLOCKED blocked} until it is woken. That takes effect at once if it is waiting,
     * and otherwise when it next has to wait, or yields. It keeps what it holds and its place in any line, so others may
     * come to wait for it. Processes that it has started run on.
     */
    void suspend();

    /** Ends a suspension, or a {@link Self#block}. If there is neither, its next {@code block} returns at once. */
    void wake();

    /**
     * Interrupts it, once, and ends any suspension. If it has yet to run, it begins with the interrupt set. The {@link
     * InterruptedException} that follows is not a failure.
     */
    void cancel();
}
