package dev.contend.parallel;

import dev.contend.internal.Interrupts;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.sync.Event;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Workers that stay between runs until the pool is closed. They park after about a millisecond at most. Runs may nest in it or come from several threads at
 * once; one that finds it busy goes on with fewer helpers.
 */
public final class WorkerPool extends Workers implements AutoCloseable {
    private final List<Helper> helpers;
    private final Fork threads;
    private volatile boolean closed;

    WorkerPool(int count) {
        super(count);
        helpers = IntStream.range(1, count).mapToObj(Helper::new).toList();
        threads = Fork.replicate(Execution.PLATFORM_THREADS, helpers.size(), this::serve);
    }

    private void serve(int pid) {
        helpers.get(pid).serve();
    }

    @Override
    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The pool of workers is closed");
        }
    }

    @Override
    void leadWithHelp(ParallelJob job) throws InterruptedException {
        for (int i = 0; i < job.helpers(); i++) {
            helpers.get(i).invite(job);
        }
        try {
            job.lead(spinPolicy);
        } finally {
            for (int i = 0; i < job.helpers(); i++) {
                helpers.get(i).withdraw(job);
            }
        }
    }

    /**
     * Refuses further runs, and waits until the threads have finished what they are helping with and ended. An interrupt
     * does not cut that short, and stays set. A function that runs in the pool must not call this.
     */
    @Override
    public void close() {
        closed = true;
        helpers.forEach(helper -> helper.signal.set());
        Interrupts.joinRegardless(threads::join);
    }

    private final class Helper {
        private final int id;
        private final AtomicReference<@Nullable ParallelJob> invitation = new AtomicReference<>();
        private final Event.Resettable signal = Event.resettable();

        Helper(int id) {
            this.id = id;
        }

        /** An earlier invitation stands, since it may be to the outer one of two nested jobs. */
        void invite(ParallelJob job) {
            if (invitation.compareAndSet(null, job)) {
                signal.set();
            }
        }

        void withdraw(ParallelJob job) {
            invitation.compareAndSet(job, null);
        }

        void serve() {
            while (!closed) {
                awaitSignal();
                signal.reset();
                long began = System.nanoTime();
                helpIfInvited();
                // It yields, since the system may have put it on the leader's core.
                ParallelJob.stayAwake(count(), System.nanoTime() - began, true, signal::isSet);
            }
        }

        private void awaitSignal() {
            try {
                signal.await();
            } catch (InterruptedException leftByAFunction) {
                // Only closing ends a helper.
            }
        }

        /** In a frame of its own, so that an idle helper does not keep its last job's data alive. */
        private void helpIfInvited() {
            ParallelJob job = invitation.getAndSet(null);
            if (job != null) {
                job.help(id);
            }
        }
    }
}
