package dev.contend.channel;

import dev.contend.internal.Failures;
import dev.contend.sync.Event;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a {@link Select} can do, and what follows from it. Channels, timers and forks make branches, and {@link
 * #onSet} does for an event. A branch does nothing by itself and can be used again, in any number of selects.
 *
 * <p>What follows runs on the selecting thread once the select has let go of everything, so it may send, wait and throw.
 * The select throws an {@link InterruptedException} and an unchecked failure as they are, and a checked one inside a
 * {@link java.util.concurrent.CompletionException}. The branch has then been taken.
 *
 * @param <R> what the select returns when it takes this branch
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Branch<R extends @Nullable Object> {
    /** A function that may throw. Being the more specific type, it is what a lambda becomes where either is taken. */
    @FunctionalInterface
    public interface Handler<T, R extends @Nullable Object> extends Function<T, R> {
        R handle(T element) throws Exception;

        @Override
        @SuppressWarnings("FunctionalInterfaceMethodChanged") // It differs only in what it may throw.
        default R apply(T element) {
            Step<R> step = () -> handle(element);
            return step.get();
        }
    }

    /** A supplier that may throw, as a {@link Handler} is a function that may. */
    @FunctionalInterface
    public interface Step<R extends @Nullable Object> extends Supplier<R> {
        R take() throws Exception;

        @Override
        @SuppressWarnings("FunctionalInterfaceMethodChanged") // It differs only in what it may throw.
        default R get() {
            try {
                return take();
            } catch (InterruptedException interrupt) {
                throw Failures.cancellation("Interrupted in a branch of a select", interrupt);
            } catch (Exception failure) {
                throw Failures.unchecked(failure);
            }
        }
    }

    /** A {@link Handler} that returns nothing. */
    @FunctionalInterface
    public interface Sink<T> {
        void accept(T element) throws Exception;
    }

    /** A {@link Step} that returns nothing. */
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    final Selectable selectable;
    final @Nullable Object outgoing;
    private final Handler<Object, R> then;

    Branch(Selectable selectable, @Nullable Object outgoing, Handler<Object, R> then) {
        this.selectable = selectable;
        this.outgoing = outgoing;
        this.then = then;
    }

    /** A branch that is ready while the event is set. It leaves the event set, so it reaches every select that has it. */
    public static <R extends @Nullable Object> Branch<R> onSet(Event event, Step<? extends R> then) {
        Objects.requireNonNull(then, "then");
        return new Branch<R>(SelectableEvent.of(event), null, _ -> then.take());
    }

    /** Like {@link #onSet}, with nothing to return. */
    public static Branch<@Nullable Void> onSetDo(Event event, Action then) {
        return Branch.<@Nullable Void>onSet(event, returningNothing(then));
    }

    static Step<@Nullable Void> returningNothing(Action action) {
        Objects.requireNonNull(action, "The action is null");
        return () -> {
            action.run();
            return null;
        };
    }

    static <T> Handler<T, @Nullable Void> returningNothing(Sink<? super T> sink) {
        Objects.requireNonNull(sink, "then");
        return element -> {
            sink.accept(element);
            return null;
        };
    }

    @Nullable
    Object attempt() {
        return selectable.attempt(outgoing);
    }

    boolean looksReady() {
        return selectable.looksReady(outgoing != null);
    }

    R follow(Object result) throws InterruptedException {
        try {
            return then.handle(result);
        } catch (InterruptedException interrupt) {
            throw interrupt;
        } catch (Exception failure) {
            throw Failures.unchecked(failure);
        }
    }
}
