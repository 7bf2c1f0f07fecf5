package dev.contend.process;

import dev.contend.channel.Branch;
import dev.contend.internal.Waiter;
import dev.contend.process.ProcessGroup.Constructor;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Starts processes and returns at once, with a handle on them.
 *
 * <p>When a member fails the others are cancelled, and {@link #join} throws as {@link Par} does. If nobody has come to
 * join after a second, or when the JVM exits, the failure also goes to the {@linkplain
 * Thread#getDefaultUncaughtExceptionHandler default handler} of uncaught exceptions, or else to standard error.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Fork implements AutoCloseable {
    private final ProcessGroup processGroup;

    private Fork(Execution execution, List<Body> bodies) {
        processGroup = new ProcessGroup(Constructor.FORK, execution, bodies);
        processGroup.start();
    }

    public static Fork start(Body... bodies) {
        return start(Execution.inherited(), bodies);
    }

    public static Fork start(Execution execution, Body... bodies) {
        return new Fork(execution, Bodies.of(bodies));
    }

    public static Fork start(List<? extends Body> bodies) {
        return start(Execution.inherited(), bodies);
    }

    public static Fork start(Execution execution, List<? extends Body> bodies) {
        return new Fork(execution, Bodies.of(bodies));
    }

    /** Starts {@code count} copies of one body, which differ in their process ids. */
    public static Fork replicate(int count, Body body) {
        return replicate(Execution.inherited(), count, body);
    }

    /** Starts {@code count} copies of one body, which differ in their process ids. */
    public static Fork replicate(Execution execution, int count, Body body) {
        return new Fork(execution, Bodies.copies(count, body));
    }

    /**
     * Waits until every member has ended, and throws the first failure. Members that ended by being cancelled have not
     * failed. Any number of threads may join.
     *
     * @return true if all ran to their end, and false if one {@linkplain #isCancelled was cancelled}
     * @throws InterruptedException if the caller is interrupted, which leaves the members running
     */
    public boolean join() throws InterruptedException {
        processGroup.join(Waiter.FOR_EVER);
        return !isCancelled();
    }

    /**
     * Waits and throws like {@link #join}, and returns whether the members ended in time, cancelled or not. With zero or less
     * it does not wait.
     */
    public boolean tryJoin(Duration timeout) throws InterruptedException {
        return processGroup.join(Waiter.nanos(timeout));
    }

    /** Whether a member has ended after being cancelled. A cancellation that comes when all have ended does not count. */
    public boolean isCancelled() {
        return processGroup.isAnyCancelled();
    }

    /** A branch that is ready once every member has ended, in whatever way. {@link #join} then tells which. */
    public <R extends @Nullable Object> Branch<R> onEnd(Branch.Step<? extends R> then) {
        return Branch.<R>onSet(processGroup.end, then);
    }

    /** Like {@link #onEnd}, with nothing to return. */
    public Branch<@Nullable Void> onEndDo(Branch.Action then) {
        return Branch.onSetDo(processGroup.end, then);
    }

    /**
     * Cancels the members that still run and waits for them, keeping an interrupt for later. Throws the first failure,
     * unless a join has.
     */
    @Override
    public void close() {
        processGroup.close();
    }

    /** {@linkplain Member#cancel Cancels} every member, and does not wait for them. */
    public void cancel() {
        processGroup.cancel();
    }

    /** {@linkplain Member#suspend Suspends} every member. */
    public void suspend() {
        processGroup.members.all().forEach(Member::suspend);
    }

    /** {@linkplain Member#wake Wakes} every member. */
    public void wake() {
        processGroup.members.all().forEach(Member::wake);
    }

    /** The members' states, by process id. They are read one after the other, not at one instant. */
    public List<State> states() {
        return processGroup.members.all().stream().map(Member::state).toList();
    }

    /** The member with this process id. Throws {@link IndexOutOfBoundsException} if there is none. */
    public Member member(int pid) {
        return processGroup.members.get(Objects.checkIndex(pid, processGroup.members.size()));
    }
}
