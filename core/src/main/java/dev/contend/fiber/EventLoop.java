package dev.contend.fiber;

import dev.contend.channel.Channel;
import dev.contend.internal.Exits;
import dev.contend.internal.Waiter;
import dev.contend.sync.Event;
import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs callbacks one at a time on one platform thread, while I/O proceeds on others. So the callbacks share plain
 * variables without locks, and one that blocks or computes for long holds up all the rest.
 *
 * <p>A callback never runs inside the call that hands it over. What a thread did before that call happens before the
 * callback, and every callback happens before {@link #close} has finished waiting. One that throws is reported, and the
 * loop goes on. The queue has no bound. A loop keeps the JVM alive until it is closed.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class EventLoop implements Executor, AutoCloseable {
    /*
     * Design. Everything reaches the loop's thread through one channel, and only that thread touches the agenda of
     * delayed callbacks. A count holds the work that is accepted and unfinished, plus one until the loop is closed. The
     * thread ends when it reaches zero, and nothing raises it from there, so work is either refused or done.
     */

    /** Over a century, and short enough that adding the loop's age cannot overflow. */
    private static final long LONGEST_DELAY_NANOS = Long.MAX_VALUE / 2;

    private final Channel<Runnable> inbox = Channel.unbounded();
    private final TreeSet<Delayed> agenda = new TreeSet<>(
            Comparator.<Delayed>comparingLong(delayed -> delayed.due).thenComparingLong(delayed -> delayed.number));
    private final AtomicLong unfinished = new AtomicLong(1);
    private final AtomicLong delayedSoFar = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Event ended = Event.oneShot();
    private final long born = System.nanoTime();
    private final Consumer<? super Throwable> reporter;
    private final Thread thread;
    private boolean duePosted;

    private EventLoop(Consumer<? super Throwable> reporter) {
        this.reporter = reporter;
        thread = Thread.ofPlatform().name("event-loop").daemon(false).unstarted(this::loop);
    }

    /** Starts a loop that reports failures to its thread's uncaught-exception handler, which by default prints them. */
    public static EventLoop start() {
        return start(EventLoop::reportAsUncaught);
    }

    /** Starts a loop that reports failures to {@code reporter}, on the loop's thread. */
    public static EventLoop start(Consumer<? super Throwable> reporter) {
        var loop = new EventLoop(Objects.requireNonNull(reporter, "reporter"));
        loop.thread.start();
        return loop;
    }

    /**
     * Runs {@code callback} after those that were handed to this method before it.
     *
     * @throws RejectedExecutionException if the loop is closed, and the caller is not one of its callbacks
     */
    @Override
    public void execute(Runnable callback) {
        Objects.requireNonNull(callback, "callback");
        accept();
        post(() -> finish(callback));
    }

    /**
     * Runs {@code callback} once {@code delay} has passed, and never early. The earliest due runs first.
     *
     * @throws RejectedExecutionException as {@link #execute} does
     */
    public Delayed after(Duration delay, Runnable callback) {
        long due = age() + Math.clamp(Waiter.nanos(delay), 0, LONGEST_DELAY_NANOS);
        var delayed = new Delayed(due, Objects.requireNonNull(callback, "callback"));
        accept();
        post(() -> agenda.add(delayed));
        return delayed;
    }

    /**
     * Runs {@code onResult} once {@code answer} has fired. If it fails, that is reported.
     *
     * @throws RejectedExecutionException as {@link #execute} does
     */
    public <T extends @Nullable Object> void when(Callback<T> answer, Consumer<? super T> onResult) {
        when(answer, onResult, this::report);
    }

    /**
     * Runs one of {@code onResult} and {@code onFailure} once {@code answer} has fired.
     *
     * @throws RejectedExecutionException as {@link #execute} does
     */
    public <T extends @Nullable Object> void when(
            Callback<T> answer, Consumer<? super T> onResult, Consumer<? super Throwable> onFailure) {
        Objects.requireNonNull(answer, "answer");
        Objects.requireNonNull(onResult, "onResult");
        Objects.requireNonNull(onFailure, "onFailure");
        accept();
        var _ = answer.outcome().thenAccept(outcome -> post(() -> finish(() -> outcome.passTo(onResult, onFailure))));
    }

    /**
     * Refuses new work from outside, and waits until all that was accepted is done: queued callbacks, delayed ones at
     * their time, those that wait for an answer, and whatever these add. So first cancel what should not be waited for,
     * and close channels on which nothing more will arrive.
     *
     * <p>One of the loop's own callbacks does not wait here. An interrupted caller stops waiting and stays interrupted.
     * Either way the loop still finishes its work.
     */
    @Override
    public void close() {
        refuseOutsiders();
        try {
            if (!isInside()) {
                ended.await();
                Exits.await(thread);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Like {@link #close}, but waits at most {@code timeout}, and returns whether all the work is done.
     *
     * @throws InterruptedException if the caller is interrupted on entry or while it waits; the loop is still closed
     */
    public boolean tryClose(Duration timeout) throws InterruptedException {
        Objects.requireNonNull(timeout, "timeout");
        refuseOutsiders();
        return !isInside() && ended.tryAwait(timeout);
    }

    /** A callback that waits for its time. */
    public final class Delayed {
        private final long due;
        private final long number = delayedSoFar.getAndIncrement();

        /** Taken by whichever comes first, its time or a cancellation. */
        private final AtomicReference<@Nullable Runnable> callback;

        private Delayed(long due, Runnable callback) {
            this.due = due;
            this.callback = new AtomicReference<>(callback);
        }

        /** Keeps the callback from running. Returns false if it has begun, or was cancelled before. */
        public boolean cancel() {
            boolean inTime = callback.getAndSet(null) != null;
            if (inTime) {
                post(() -> finish(() -> agenda.remove(this)));
            }
            return inTime;
        }

        private void runUnlessCancelled() {
            Runnable taken = callback.getAndSet(null);
            if (taken != null) {
                finish(taken);
            }
        }
    }

    private boolean isInside() {
        return Thread.currentThread().equals(thread);
    }

    private void accept() {
        if ((closed.get() && !isInside()) || unfinished.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            throw new RejectedExecutionException("The event loop is closed");
        }
    }

    private void refuseOutsiders() {
        if (closed.compareAndSet(false, true)) {
            post(unfinished::decrementAndGet);
        }
    }

    /** Never waits or fails, whatever the caller's interrupt status: the inbox has no bound and stays open. */
    private void post(Runnable step) {
        var _ = inbox.trySend(step);
    }

    private void loop() {
        try {
            while (unfinished.get() > 0) {
                Runnable step = nextStep();
                if (step != null) {
                    step.run();
                }
                postWhatIsDue();
            }
        } finally {
            ended.set();
        }
    }

    private @Nullable Runnable nextStep() {
        try {
            return agenda.isEmpty() ? inbox.receive() : inbox.tryReceive(Duration.ofNanos(agenda.first().due - age()));
        } catch (InterruptedException e) {
            // Only closing ends the loop.
            return null;
        }
    }

    /** Through the inbox, where an earlier one may still be on its way to the agenda. So neither kind starves the other. */
    private void postWhatIsDue() {
        if (!duePosted && !agenda.isEmpty() && agenda.first().due <= age()) {
            long now = age();
            duePosted = true;
            post(() -> runWhatWasDue(now));
        }
    }

    private void runWhatWasDue(long then) {
        duePosted = false;
        while (!agenda.isEmpty() && agenda.first().due <= then) {
            agenda.removeFirst().runUnlessCancelled();
        }
    }

    private void finish(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            report(failure);
        }
        // An interrupt that one callback left behind must not hit the next.
        Thread.interrupted();
        unfinished.decrementAndGet();
    }

    private void report(Throwable failure) {
        try {
            reporter.accept(failure);
        } catch (Throwable ofReporter) {
            reportAsUncaught(failure);
            if (!ofReporter.equals(failure)) {
                reportAsUncaught(ofReporter);
            }
        }
    }

    private static void reportAsUncaught(Throwable failure) {
        Thread current = Thread.currentThread();
        try {
            current.getUncaughtExceptionHandler().uncaughtException(current, failure);
        } catch (Throwable ignored) {
            // Nobody is left to tell. The JVM, too, ignores what such a handler throws.
        }
    }

    private long age() {
        return System.nanoTime() - born;
    }
}
