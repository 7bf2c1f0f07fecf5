package dev.contend.fiber;

import dev.contend.internal.Waiter;
import dev.contend.sync.Event;
import java.nio.channels.CompletionHandler;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an asynchronous call. It fires once, with a result or a failure, and keeps that, so it makes no
 * difference whether it fires before or after somebody begins to wait.
 *
 * {@snippet :
 * int count = Callback.await(done -> file.read(buffer, 0, null, done));
 * }
 *
 * <p>Any number of fibers and threads may wait for it. A wait blocks only the fiber that waits, under both schedulers,
 * and one that times out or is interrupted leaves nothing behind. It does not cancel the call, whose answer can still
 * be had. What a thread did before it fired the callback happens before what another does with the answer.
 *
 * @param <T> the result, which may be null
 * @see Join
 * @see EventLoop#when
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Callback<T extends @Nullable Object> implements CompletionHandler<T, @Nullable Object> {
    private final CompletableFuture<CallbackResult<T>> outcome;

    /** Waiting in the future itself would keep the baton, and so hold up the whole group. */
    private final Event fired = Event.oneShot();

    private @Nullable DependentFutures<T> dependents;

    Callback(CompletableFuture<CallbackResult<T>> outcome) {
        this.outcome = outcome;
        var _ = outcome.thenRun(fired::set);
    }

    /** Returns a callback that has not fired. */
    public static <T extends @Nullable Object> Callback<T> create() {
        return new Callback<T>(new CompletableFuture<CallbackResult<T>>());
    }

    /** Returns a callback that fires when {@code stage} completes. A {@link CompletionException} gives way to its cause. */
    public static <T extends @Nullable Object> Callback<T> of(CompletionStage<T> stage) {
        Callback<T> callback = create();
        var _ = stage.thenAccept(callback::complete).exceptionally(failure -> {
            Throwable cause = failure.getCause();
            callback.fail(failure instanceof CompletionException && cause != null ? cause : failure);
            return null;
        });
        return callback;
    }

    /**
     * Makes an asynchronous call as if it were synchronous: gives {@code call} a new callback, and waits for that as
     * {@link #await()} does. A caller that is already interrupted does not make the call.
     */
    public static <T extends @Nullable Object> T await(Consumer<Callback<T>> call) throws InterruptedException {
        Waiter.checkInterrupt();
        Callback<T> callback = create();
        call.accept(callback);
        return callback.await();
    }

    /**
     * Waits until this has fired, and returns its result. A failure is thrown: an unchecked one as it is, a checked one
     * inside a {@link CompletionException}.
     *
     * @throws InterruptedException if the caller is interrupted on entry or while it waits
     */
    public T await() throws InterruptedException {
        Waiter.checkInterrupt();
        if (!hasFired()) {
            fired.await();
        }
        return outcome.join().get();
    }

    /**
     * Waits until this has fired, or returns false once {@code timeout} has passed. After true, {@link #await()} gives
     * the answer at once.
     *
     * @throws InterruptedException if the caller is interrupted on entry or while it waits
     */
    public boolean tryAwait(Duration timeout) throws InterruptedException {
        return fired.tryAwait(hasFired() ? Duration.ZERO : timeout) || hasFired();
    }

    /** Returns whether this has fired, without waiting. */
    public boolean hasFired() {
        return outcome.isDone();
    }

    /** Fires with a result. Returns false, and does nothing, if it has fired before. */
    public boolean complete(T result) {
        return outcome.complete(new CallbackResult.Result<T>(result));
    }

    /** Fires with a failure. Returns false, and does nothing, if it has fired before. */
    public boolean fail(Throwable failure) {
        return outcome.complete(new CallbackResult.Failure<T>(Objects.requireNonNull(failure, "The failure is null")));
    }

    /** {@link #complete}, for the JDK's asynchronous channels. */
    @Override
    public void completed(T result, @Nullable Object attachment) {
        complete(result);
    }

    /** {@link #fail}, for the JDK's asynchronous channels. */
    @Override
    public void failed(Throwable failure, @Nullable Object attachment) {
        fail(failure);
    }

    /**
     * Returns a new future that completes when this fires. Completing or cancelling it does not affect this. Its stages
     * run on the thread that fires, and may delay those who wait here, unless they are given an executor. A chain of
     * over 100 callbacks and futures goes on in a new virtual thread.
     */
    public CompletableFuture<T> toFuture() {
        return followers().add();
    }

    private synchronized DependentFutures<T> followers() {
        if (dependents == null) {
            dependents = new DependentFutures<T>();
            var _ = outcome.thenAccept(dependents::complete);
        }
        return dependents;
    }

    /** Never completes exceptionally. */
    CompletableFuture<CallbackResult<T>> outcome() {
        return outcome;
    }
}
