package dev.contend.parallel;

import dev.contend.internal.Interrupts;
import dev.contend.process.Execution;
import dev.contend.process.Fork;

/** See {@link Workers#onDemand(int)}. */
final class OnDemand extends Workers {
    static final Workers FOR_EACH_CORE = new OnDemand(Runtime.getRuntime().availableProcessors());

    OnDemand(int count) {
        super(count);
    }

    @Override
    void leadWithHelp(ParallelJob job) throws InterruptedException {
        if (job.helpers() == 0) {
            job.lead(spinPolicy);
            return;
        }
        Fork helpers = Fork.replicate(Execution.VIRTUAL_THREADS, job.helpers(), pid -> job.help(pid + 1));
        try {
            job.lead(spinPolicy);
        } finally {
            Interrupts.joinRegardless(helpers::join);
        }
    }
}
