package dev.contend.process;

import dev.contend.internal.Waiter;
import dev.contend.process.ProcessGroup.Constructor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;

/**
 * Runs processes all at once, and waits until every one has ended.
 *
 * <pre>{@code
 * Par.run(pid -> c.send("hi"), pid -> IO.println(c.receive()));
 * }</pre>
 *
 * <p>When a member fails, the others are {@linkplain Member#cancel cancelled} and awaited. Then the first failure is
 * thrown with the later ones suppressed; a checked one comes inside a {@link CompletionException}. When the caller is
 * interrupted, the members are cancelled and awaited likewise before it gets its {@link InterruptedException}. So no
 * member's thread outlives the call, and a member that ignores interrupts holds it up.
 *
 * <p>What the caller did before the call happens before each member, and all that they did happens before it returns.
 */
public final class Par {
    private Par() {}

    public static void run(Body... bodies) throws InterruptedException {
        run(Execution.inherited(), bodies);
    }

    public static void run(Execution execution, Body... bodies) throws InterruptedException {
        runAll(execution, Bodies.of(bodies));
    }

    public static void run(List<? extends Body> bodies) throws InterruptedException {
        run(Execution.inherited(), bodies);
    }

    public static void run(Execution execution, List<? extends Body> bodies) throws InterruptedException {
        runAll(execution, Bodies.of(bodies));
    }

    /** Runs {@code count} copies of one body, which differ in their process ids. */
    public static void replicate(int count, Body body) throws InterruptedException {
        replicate(Execution.inherited(), count, body);
    }

    /** Runs {@code count} copies of one body, which differ in their process ids. */
    public static void replicate(Execution execution, int count, Body body) throws InterruptedException {
        runAll(execution, Bodies.copies(count, body));
    }

    private static void runAll(Execution execution, List<Body> bodies) throws InterruptedException {
        Waiter.checkInterrupt();
        new ProcessGroup(Constructor.PAR, execution, bodies).run(Waiter.FOR_EVER);
    }

    /**
     * Like {@link #run}, but once {@code timeout} has passed it cancels the members, awaits them and returns false. A
     * failure is thrown even then.
     */
    public static boolean tryRun(Duration timeout, Body... bodies) throws InterruptedException {
        return tryRun(Execution.inherited(), timeout, bodies);
    }

    public static boolean tryRun(Execution execution, Duration timeout, Body... bodies) throws InterruptedException {
        return tryRunAll(execution, timeout, Bodies.of(bodies));
    }

    public static boolean tryRun(Duration timeout, List<? extends Body> bodies) throws InterruptedException {
        return tryRun(Execution.inherited(), timeout, bodies);
    }

    public static boolean tryRun(Execution execution, Duration timeout, List<? extends Body> bodies)
            throws InterruptedException {
        return tryRunAll(execution, timeout, Bodies.of(bodies));
    }

    private static boolean tryRunAll(Execution execution, Duration timeout, List<Body> bodies)
            throws InterruptedException {
        long nanos = Waiter.nanos(timeout);
        Waiter.checkInterrupt();
        return new ProcessGroup(Constructor.PAR, execution, bodies).run(nanos);
    }
}
