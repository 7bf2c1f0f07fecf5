package dev.contend.parallel;

import dev.contend.internal.SpinPolicy;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A worker that outlasts runs. A run leaves it an invitation and does not wait for it: the leader does the partitions of
 * a helper that is busy elsewhere.
 */
abstract class Helper {
    private final int id;
    private final AtomicReference<@Nullable ParallelJob> invitation = new AtomicReference<>();

    Helper(int id) {
        this.id = id;
    }

    /** Sees to it that a thread looks at the new invitation. */
    abstract void summon();

    static void lead(ParallelJob job, List<? extends Helper> helpers, SpinPolicy spinPolicy)
            throws InterruptedException {
        try {
            for (int i = 0; i < job.helpers(); i++) {
                Helper helper = helpers.get(i);
                // An earlier invitation stands, since it may be to the outer one of two nested jobs.
                if (helper.invitation.compareAndSet(null, job)) {
                    helper.summonIfPossible();
                }
            }
            job.lead(spinPolicy);
        } finally {
            for (int i = 0; i < job.helpers(); i++) {
                Helper helper = helpers.get(i);
                helper.invitation.compareAndSet(job, null);
            }
        }
    }

    private void summonIfPossible() {
        try {
            summon();
        } catch (OutOfMemoryError | RejectedExecutionException _) {
            // Others may have begun, so the run must go on, and it can without this helper.
        }
    }

    final boolean isInvited() {
        return invitation.get() != null;
    }

    /** Helps if it is invited, and returns whether {@code wanted} came true soon after. */
    final boolean helpAndStayAwake(int workers, BooleanSupplier wanted) {
        long began = System.nanoTime();
        helpIfInvited();
        // It yields, since the system may have put it on the leader's core.
        return ParallelJob.stayAwake(workers, System.nanoTime() - began, true, wanted);
    }

    /** In a frame of its own, so that an idle helper does not keep its last job's data alive. */
    private void helpIfInvited() {
        ParallelJob job = invitation.getAndSet(null);
        if (job != null) {
            // One that the last job's function left behind is not meant for this one.
            Thread.interrupted();
            job.help(id);
        }
    }
}
