package dev.contend.fiber;

import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link Callback} fired with. As a plain value it passes through a future's stages without being wrapped. */
sealed interface CallbackResult<T extends @Nullable Object> {
    /** Returns the result or throws the failure, a checked one inside a {@link CompletionException}. */
    T get();

    void passTo(Consumer<? super T> onResult, Consumer<? super Throwable> onFailure);

    record Result<T extends @Nullable Object>(T value) implements CallbackResult<T> {
        @Override
        public T get() {
            return value;
        }

        @Override
        public void passTo(Consumer<? super T> onResult, Consumer<? super Throwable> onFailure) {
            onResult.accept(value);
        }
    }

    record Failure<T extends @Nullable Object>(Throwable cause) implements CallbackResult<T> {
        @Override
        public T get() {
            switch (cause) {
                case RuntimeException unchecked -> throw unchecked;
                case Error error -> throw error;
                default -> throw new CompletionException(cause);
            }
        }

        @Override
        public void passTo(Consumer<? super T> onResult, Consumer<? super Throwable> onFailure) {
            onFailure.accept(cause);
        }
    }
}
