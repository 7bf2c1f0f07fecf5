package dev.contend.suites.mutex;

import dev.contend.suites.worker.OperationLoop;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Operations of which a percentage write, spread evenly among the reads. */
abstract class ReadWriteMix implements OperationLoop.Target {
    private final int writePercent;
    private final Queue<Mixed> workers = new ConcurrentLinkedQueue<>();

    /** One worker's two operations. */
    interface Access {
        void write();

        /** Whether it saw a whole state. */
        boolean read();
    }

    ReadWriteMix(int writePercent) {
        this.writePercent = writePercent;
    }

    abstract Access accessOf(int worker);

    abstract void verifyWrites(long writes);

    /** The workload of {@code throughput}, {@code readMostly} and {@code fixedRate}. */
    static ReadWriteMix ofCounters(LockAdapter lock, Runnable hold, int writePercent) {
        var counters = new GuardedCounters(hold);
        return new ReadWriteMix(writePercent) {
            @Override
            Access accessOf(int worker) {
                return new Access() {
                    @Override
                    public void write() {
                        lock.write(counters);
                    }

                    @Override
                    public boolean read() {
                        return lock.read(counters);
                    }
                };
            }

            @Override
            void verifyWrites(long writes) {
                counters.verify(writes);
            }
        };
    }

    @Override
    public final OperationLoop.Operation operationOf(int worker) {
        var mixed = new Mixed(accessOf(worker), writePercent);
        workers.add(mixed);
        return mixed;
    }

    @Override
    public final void verify(long operations) {
        verifyWrites(workers.stream().mapToLong(worker -> worker.writes).sum());
    }

    private static final class Mixed implements OperationLoop.Operation {
        private final Access access;
        private final int writePercent;
        private int owed;
        private long writes;

        Mixed(Access access, int writePercent) {
            this.access = access;
            this.writePercent = writePercent;
        }

        @Override
        public boolean attempt() {
            owed += writePercent;
            if (owed >= 100) {
                owed -= 100;
                writes++;
                access.write();
            } else if (!access.read()) {
                throw new AssertionError("exclusion was broken: a reader saw half of a write");
            }
            return true;
        }
    }
}
