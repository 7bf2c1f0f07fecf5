package dev.contend.parallel;

import dev.contend.internal.Interrupts;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.sync.Event;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Workers that stay between runs until the pool is closed. They park after about a millisecond at most. Runs may nest in it or come from several threads at
 * once; one that finds it busy goes on with fewer helpers.
 */
public final class WorkerPool extends Workers implements AutoCloseable {
    private final List<Resident> helpers;
    private final Fork threads;
    private volatile boolean closed;

    WorkerPool(int count) {
        super(count);
        helpers = IntStream.range(1, count).mapToObj(Resident::new).toList();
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
        Helper.lead(job, helpers, spinPolicy);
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

    private final class Resident extends Helper {
        private final Event.Resettable signal = Event.resettable();

        Resident(int id) {
            super(id);
        }

        @Override
        void summon() {
            signal.set();
        }

        void serve() {
            while (!closed) {
                awaitSignal();
                signal.reset();
                helpAndStayAwake(count(), signal::isSet);
            }
        }

        private void awaitSignal() {
            try {
                signal.await();
            } catch (InterruptedException leftByAFunction) {
                // Only closing ends a helper.
            }
        }
    }
}
