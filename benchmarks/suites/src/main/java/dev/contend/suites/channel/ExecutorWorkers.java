package dev.contend.suites.channel;

import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowTimer;
import dev.contend.suites.worker.WorkerGroup;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link ThreadPoolExecutor} on a contender's queue, with a thread for each receiver, and the producers that feed it. */
final class ExecutorWorkers implements Traffic.Workers {
    private static final ThreadLocal<Predicate<Element>> RECEIVER = new ThreadLocal<>();

    private final ThreadKind kind;
    private final BlockingQueue<Runnable> queue;
    private final Traffic.Ends ends;
    private final AtomicReference<@Nullable AssertionError> fault = new AtomicReference<>();

    ExecutorWorkers(ThreadKind kind, BlockingQueue<Runnable> queue, Traffic.Ends ends) {
        this.kind = kind;
        this.queue = queue;
        this.ends = ends;
    }

    @Override
    public WindowTimer.Ending start() throws InterruptedException {
        int threads = ends.receivers().size();
        // No task throws, so the pool never asks for another.
        List<Thread> pool = new CopyOnWriteArrayList<>();
        var executor = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                queue,
                loop -> {
                    Predicate<Element> receiver = ends.receivers().get(pool.size());
                    pool.add(kind.builder().name("pool").unstarted(() -> {
                        RECEIVER.set(receiver);
                        WorkerGroup.runAsWorker(loop);
                    }));
                    return pool.getLast();
                },
                (task, _) -> awaitRoom(task));
        // Or the first tasks would go round the queue.
        executor.prestartAllCoreThreads();
        WindowTimer.Ending sending = kind.startAll(ends.senders().stream()
                .map(sender -> ThreadNetwork.unchecked(
                        () -> ThreadNetwork.feed(sender, message -> submit(executor, message), kind)))
                .toList());
        return () -> {
            sending.await();
            executor.close();
            for (Thread thread : pool) {
                thread.join();
            }
            AssertionError wrong = fault.get();
            if (wrong != null) {
                throw wrong;
            }
        };
    }

    /** The usual way to make a producer wait for a full pool. */
    private void awaitRoom(Runnable task) {
        try {
            queue.put(task);
        } catch (InterruptedException e) {
            throw new IllegalStateException("nobody interrupts a producer", e);
        }
    }

    private void submit(Executor executor, Element message) {
        if (message != Element.END) {
            executor.execute(() -> {
                try {
                    var _ = RECEIVER.get().test(message);
                } catch (AssertionError wrong) {
                    fault.compareAndSet(null, wrong);
                }
            });
        }
    }
}
