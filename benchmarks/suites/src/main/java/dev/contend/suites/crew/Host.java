package dev.contend.suites.crew;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Where workers that wait for each other run. */
public interface Host {
    /** Returns once they are under way. */
    Timekeeper.Ending startAll(List<Runnable> workers) throws InterruptedException;

    /** Blocks one of those workers, and none of the others. */
    default void await(CompletableFuture<?> future) throws InterruptedException, ExecutionException {
        future.get();
    }
}
