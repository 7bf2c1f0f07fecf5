package dev.contend.fiber;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings several callbacks together into one, which fires once, when all have arrived, in whatever order.
 *
 * <p>A failure counts as an arrival: the join still waits for the other inputs, so that no call is using its buffer any
 * more when the join fires. It then fails with the failure of the first failed input in the order given, to which the
 * others' are added as suppressed. So the answer never depends on the order of arrival.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Join {
    private Join() {}

    /** Joins callbacks into an unmodifiable list of their results, in the order given. With none it has fired already. */
    public static <T extends @Nullable Object> Callback<List<T>> all(List<Callback<T>> inputs) {
        List<Callback<T>> fixed = List.copyOf(inputs);
        return Join.<List<T>>once(fixed, () -> {
            List<T> results = new ArrayList<>(fixed.size());
            fixed.forEach(input -> results.add(resultOf(input)));
            return Collections.unmodifiableList(results);
        });
    }

    /**
     * Joins two callbacks of any types. If neither fails, {@code combine} is called once, by the thread that brings the
     * last arrival, or here if both have arrived. What it throws is the join's failure.
     */
    public static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> Callback<R> both(
            Callback<A> first, Callback<B> second, BiFunction<? super A, ? super B, ? extends R> combine) {
        Objects.requireNonNull(combine, "combine");
        return Join.<R>once(List.of(first, second), () -> combine.apply(resultOf(first), resultOf(second)));
    }

    /** The join is a stage of its inputs, since futures complete a chain of stages of any length without recursion. */
    private static <R extends @Nullable Object> Callback<R> once(
            List<? extends Callback<?>> inputs, Supplier<R> result) {
        var arrivals = inputs.stream().map(Callback::outcome).toArray(CompletableFuture<?>[]::new);
        return new Callback<R>(
                CompletableFuture.allOf(arrivals).<CallbackResult<R>>thenApply(_ -> decide(inputs, result)));
    }

    private static <R extends @Nullable Object> CallbackResult<R> decide(
            List<? extends Callback<?>> inputs, Supplier<R> result) {
        try {
            List<Throwable> failures = new ArrayList<>();
            inputs.forEach(input -> input.outcome().join().passTo(_ -> {}, failures::add));
            return failures.isEmpty()
                    ? new CallbackResult.Result<R>(result.get())
                    : new CallbackResult.Failure<R>(merge(failures));
        } catch (Throwable e) {
            return new CallbackResult.Failure<R>(e);
        }
    }

    /** Inputs may share one failure, and may have been joined before. */
    private static Throwable merge(List<Throwable> failures) {
        Throwable first = failures.getFirst();
        Set<Throwable> known = Collections.newSetFromMap(new IdentityHashMap<>());
        known.add(first);
        known.addAll(List.of(first.getSuppressed()));
        for (Throwable failure : failures) {
            if (known.add(failure)) {
                first.addSuppressed(failure);
            }
        }
        return first;
    }

    private static <T extends @Nullable Object> T resultOf(Callback<T> arrived) {
        return arrived.outcome().join().get();
    }
}
