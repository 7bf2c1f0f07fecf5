package dev.contend.suites.async;

import dev.contend.fiber.Callback;
import dev.contend.fiber.EventLoop;
import java.nio.channels.CompletionHandler;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one thread on which a contender's callbacks run. */
interface Dispatcher extends Executor, AutoCloseable {
    /** Returns a handler for one transfer, which brings its outcome to that thread. */
    CompletionHandler<Integer, @Nullable Object> handler(Consumer<Integer> onCount, Consumer<Throwable> onFailure);

    @Override
    void close();

    final class OnEventLoop implements Dispatcher {
        private final EventLoop loop = EventLoop.start();

        @Override
        public void execute(Runnable callback) {
            loop.execute(callback);
        }

        @Override
        public CompletionHandler<Integer, @Nullable Object> handler(
                Consumer<Integer> onCount, Consumer<Throwable> onFailure) {
            Callback<Integer> done = Callback.create();
            loop.when(done, onCount, onFailure);
            return done;
        }

        @Override
        public void close() {
            loop.close();
        }
    }

    final class OnExecutor implements Dispatcher {
        private final ExecutorService executor = Executors.newSingleThreadExecutor();

        @Override
        public void execute(Runnable callback) {
            executor.execute(callback);
        }

        @Override
        public CompletionHandler<Integer, @Nullable Object> handler(
                Consumer<Integer> onCount, Consumer<Throwable> onFailure) {
            return new CompletionHandler<Integer, @Nullable Object>() {
                @Override
                public void completed(Integer count, @Nullable Object attachment) {
                    executor.execute(() -> onCount.accept(count));
                }

                @Override
                public void failed(Throwable failure, @Nullable Object attachment) {
                    executor.execute(() -> onFailure.accept(failure));
                }
            };
        }

        @Override
        public void close() {
            executor.close();
        }
    }
}
