package dev.contend.suites.worker;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Where workers that wait for each other run. */
public interface WorkerHost {
    /** Returns once they are under way. */
    WindowTimer.Ending startAll(List<Runnable> workers) throws InterruptedException;

    /** Blocks one of those workers, and none of the others. */
    default void await(CompletableFuture<?> future) throws InterruptedException, ExecutionException {
        future.get();
    }
}
