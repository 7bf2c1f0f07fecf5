package dev.contend.fiber;

import dev.contend.internal.Failures;
import dev.contend.internal.Latch;
import dev.contend.internal.OwnedResource;
import dev.contend.internal.SpinPolicy;
import dev.contend.internal.Waiter;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A routine that can stop halfway and go on later. It is asymmetric: {@link #resume} runs it until it {@linkplain
 * Self#yield yields}, which returns to that caller, and values pass both ways. The two never run at once, so they share
 * plain variables.
 *
 * <p>It runs on a virtual thread. If a fiber resumes it first, that is a fiber of the same group, and the group closes
 * it when the last other fiber has ended. Otherwise it stays in memory until it finishes or is closed.
 *
 * @param <I> what {@code resume} passes in
 * @param <O> what comes back
 */
@SuppressWarnings("exports")
public final class Coroutine<I extends @Nullable Object, O extends @Nullable Object> implements AutoCloseable {
    /** What a coroutine does. */
    @FunctionalInterface
    public interface Body<I extends @Nullable Object, O extends @Nullable Object> {
        /** Begins with the value of the first {@code resume}, and returns that of the last. */
        O run(Self<I, O> self, I first) throws Exception;
    }

    /** A coroutine's way back to its caller. */
    public interface Self<I extends @Nullable Object, O extends @Nullable Object> {
        /**
         * Makes {@code resume} return {@code value}, and returns the value of the next {@code resume}. If the coroutine
         * is closed instead, this throws an {@link Error} that is meant to pass through to the end of the body.
         */
        @SuppressWarnings("NamedLikeContextualKeyword") // The model's word, as in Thread.yield.
        I yield(O value);
    }

    private enum Phase {
        AT_REST,
        RUNNING,
        DONE
    }

    private static final class Closed extends Error {
        private static final long serialVersionUID = 1;

        Closed() {
            super("The coroutine is being closed");
        }
    }

    private final Body<I, O> body;

    /** Whoever moves this from rest to running owns the plain fields, and the latches pass them to and fro. */
    private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.AT_REST);

    private final SpinPolicy forResume = SpinPolicy.forPartner(true);
    private final SpinPolicy forYield = SpinPolicy.forPartner(true);
    private final OwnedResource itsThread = () -> LongStream.of(thread().threadId());

    private @Nullable Thread thread;
    private Latch resumed = new Latch();
    private Latch yielded = new Latch();
    private @Nullable Object passed;
    private @Nullable Throwable failure;
    private boolean closing;
    private boolean finished;
    private volatile boolean callerInterrupted;

    private Coroutine(Body<I, O> body) {
        this.body = body;
    }

    /** Makes a coroutine, which does nothing until it is resumed. */
    public static <I extends @Nullable Object, O extends @Nullable Object> Coroutine<I, O> of(Body<I, O> body) {
        return new Coroutine<>(Objects.requireNonNull(body, "The body is null"));
    }

    /**
     * Runs the coroutine until it yields or returns, and returns that value. As with a call, what it throws is thrown
     * here, a checked exception inside a {@link CompletionException}, and an interrupt of the caller goes to it too.
     *
     * @throws InterruptedException if the coroutine ends by throwing one
     * @throws IllegalStateException if it is running or {@linkplain #isDone done}
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // The coroutine passes only its O, which may be null if O allows.
    public O resume(I value) throws InterruptedException {
        if (!claim()) {
            throw new IllegalStateException("The coroutine is done");
        }
        passed = value;
        runUntilBack();
        Object result = passed;
        passed = null;
        Throwable thrown = release();
        if (thrown instanceof InterruptedException interrupt) {
            Thread.interrupted();
            throw interrupt;
        }
        if (thrown != null) {
            throw Failures.unchecked(thrown);
        }
        return (O) result;
    }

    /** Whether it has returned, failed or been closed. */
    public boolean isDone() {
        return phase.get() == Phase.DONE;
    }

    /**
     * Ends an unfinished coroutine, running its {@code finally} blocks, and throws what they throw.
     *
     * @throws IllegalStateException if it is running
     */
    @Override
    public void close() {
        if (claim()) {
            closing = true;
            if (thread == null) {
                finished = true;
            } else {
                runUntilBack();
            }
            Throwable thrown = release();
            if (thrown != null) {
                throw Failures.unchecked(thrown);
            }
        }
    }

    private boolean claim() {
        Phase seen = phase.compareAndExchange(Phase.AT_REST, Phase.RUNNING);
        if (seen == Phase.RUNNING) {
            throw new IllegalStateException("The coroutine is running");
        }
        return seen == Phase.AT_REST;
    }

    private @Nullable Throwable release() {
        Throwable thrown = failure;
        phase.set(finished ? Phase.DONE : Phase.AT_REST);
        return thrown;
    }

    private void runUntilBack() {
        Latch back = new Latch();
        yielded = back;
        callerInterrupted = false;
        if (thread == null) {
            begin();
        } else {
            resumed.open();
        }
        try {
            if (!forYield.until(back::isOpen)) {
                back.await(itsThread);
            }
        } catch (InterruptedException _) {
            callerInterrupted = true;
            if (!closing) {
                thread().interrupt();
            }
            back.awaitRegardless(itsThread);
            Thread.currentThread().interrupt();
        } catch (StuckException _) {
            // The coroutine's own wait throws one too, which comes back as its failure.
            back.awaitRegardless(itsThread);
        }
    }

    private void begin() {
        FiberState caller = FiberState.running();
        if (caller == null) {
            thread = Thread.ofVirtual().unstarted(() -> perform());
            thread.start();
        } else {
            FiberState fiberState = caller.group.newFiberState(this::performInGroup);
            fiberState.coroutine = true;
            thread = fiberState.thread();
            caller.group.launch(fiberState);
        }
    }

    private Thread thread() {
        return Objects.requireNonNull(thread);
    }

    /** Returns whether a caller gets the outcome. None does if the group has closed the coroutine. */
    private boolean perform() {
        try {
            passed = body.run(this::pause, received());
        } catch (Closed closed) {
            // What a resource throws as it closes is attached to this, and would be lost with it.
            failure = closed.getSuppressed().length == 0 ? null : closed.getSuppressed()[0];
        } catch (Throwable thrown) {
            failure = thrown;
        }
        finished = true;
        boolean awaited = !yielded.isOpen();
        yielded.open();
        return awaited;
    }

    private void performInGroup() {
        Throwable thrown = perform() ? null : release();
        if (thrown != null) {
            throw Failures.unchecked(thrown);
        }
    }

    private I pause(O value) {
        if (!Thread.currentThread().equals(thread)) {
            throw new IllegalStateException("Only the coroutine itself can yield");
        }
        if (!closing) {
            Latch next = new Latch();
            resumed = next;
            passed = value;
            yielded.open();
            rest(next);
        }
        if (closing) {
            throw new Closed();
        }
        return received();
    }

    private void rest(Latch next) {
        boolean goOn = forResume.until(next::isOpen);
        while (!goOn) {
            try {
                next.await(this);
                goOn = true;
            } catch (InterruptedException _) {
                // It was meant for a run that is over. One for the next run is restored below.
            } catch (Closed _) {
                goOn = phase.compareAndSet(Phase.AT_REST, Phase.RUNNING);
                if (goOn) {
                    closing = true;
                }
            }
        }
        Thread.interrupted();
        if (callerInterrupted && !closing) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass only an I, which may be null if I allows.
    private I received() {
        return (I) passed;
    }

    static void closeIfAtRest(FiberState fiberState) {
        Waiter waiter = fiberState.waiter;
        if (waiter != null && waiter.blocker() instanceof Coroutine<?, ?>) {
            waiter.abort(Closed::new);
        }
    }
}
