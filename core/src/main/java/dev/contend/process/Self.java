package dev.contend.process;

import dev.contend.fiber.Fiber;
import dev.contend.internal.WaitHook;
import dev.contend.internal.Waiter;
import dev.contend.sync.Store;
import java.time.Duration;
import java.util.Objects;

/**
 * What a process can do about itself, whether it is a fiber or a thread. All but {@link #yield} and {@link #sleep} throw
 * {@link IllegalStateException} outside a process.
 */
public final class Self {
    private Self() {}

    /** The named values that it shares with the other members of its constructor, and with those around and inside it. */
    public static Store<Object> environment() {
        return ProcessControl.required("ask for its environment").execution.environment();
    }

    /** Its own handle, to give to a process that is to wake it. */
    public static Member member() {
        return ProcessControl.required("ask for its handle");
    }

    /** Gives it the name by which its thread, traces, its failure and the report of a stuck group call it. */
    public static void name(String name) {
        ProcessControl.required("name itself").rename(Objects.requireNonNull(name, "The name is null"));
    }

    /** Lets others run. A suspension or cancellation takes effect here, so a long computation should call it. */
    @SuppressWarnings("NamedLikeContextualKeyword") // The model's word, as in Thread.yield.
    public static void yield() throws InterruptedException {
        Waiter.checkInterrupt();
        WaitHook.current().yieldTurn();
        Waiter.checkInterrupt();
    }

    /** Waits for this long. Unlike {@link Thread#sleep}, it shows in the process's state and never holds up a group. */
    public static void sleep(Duration duration) throws InterruptedException {
        Fiber.sleep(duration);
    }

    /** Stays {@linkplain State#BLOCKED blocked} until it is {@linkplain Member#wake woken}, unless it already has been. */
    public static void block() throws InterruptedException {
        ProcessControl.required("block itself").block();
    }
}
