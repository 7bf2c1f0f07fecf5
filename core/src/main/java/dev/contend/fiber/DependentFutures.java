package dev.contend.fiber;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The futures that wait for one callback. A future's own stages could not be taken back when it is cancelled. */
@SuppressWarnings("UndefinedEquals") // A future is its identity.
final class DependentFutures<T extends @Nullable Object> {
    /** Futures complete one another by recursion, and swallow an overflow. So many fit any usual stack. */
    private static final int MOST_NESTED = 100;

    private static final ScopedValue<Integer> NESTED = ScopedValue.newInstance();

    private final Set<CompletableFuture<T>> futures = new LinkedHashSet<>();
    private @Nullable CallbackResult<T> answer;

    CompletableFuture<T> add() {
        var future = new CompletableFuture<T>();
        synchronized (this) {
            if (answer != null) {
                answer.passTo(future::complete, future::completeExceptionally);
                return future;
            }
            futures.add(future);
        }
        var _ = future.whenComplete((_, _) -> remove(future));
        return future;
    }

    private synchronized void remove(CompletableFuture<T> future) {
        futures.remove(future);
    }

    void complete(CallbackResult<T> outcome) {
        List<CompletableFuture<T>> waiting;
        synchronized (this) {
            answer = outcome;
            waiting = List.copyOf(futures);
            futures.clear();
        }
        Runnable pass =
                () -> waiting.forEach(future -> outcome.passTo(future::complete, future::completeExceptionally));
        int nested = NESTED.orElse(0);
        if (nested < MOST_NESTED) {
            ScopedValue.where(NESTED, nested + 1).run(pass);
        } else {
            Thread.startVirtualThread(pass);
        }
    }
}
