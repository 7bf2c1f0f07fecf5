package dev.contend.harness.measure.fork;

import dev.contend.harness.measure.plan.PlanEntry;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * When JMH interrupts a benchmark's workers, and when a turn counts as hung.
 *
 * <p>A thread that waits for a partner, as on a queue, can be left blocked at the end of any iteration, and JMH frees it
 * by an interrupt after its timeout. That is outside the score. To wait so long in every turn would take hours, but to
 * interrupt at once would break a slow teardown. So a benchmark is interrupted at once only after it has needed it.
 */
final class Timeouts {
    private static final Duration NEVER = Duration.ofDays(100);

    /** JMH adds 100 ms. */
    private static final Duration AT_ONCE = Duration.ofMillis(1);

    private final Duration grace;
    private final Set<ResultKey> leftBlocked = new HashSet<>();

    Timeouts(Duration grace) {
        this.grace = grace;
    }

    Duration grace() {
        return grace;
    }

    Duration interruptAfter(PlanEntry entry) {
        if (leftBlocked.contains(entry.key())) {
            return AT_ONCE;
        }
        if (entry.benchmark().timeout().isPositive()) {
            return entry.benchmark().timeout();
        }
        // JMH's own default is ten minutes, long after we would have called it a hang.
        return canBeLeftBlocked(entry)
                ? longestTurn(entry).plus(grace.multipliedBy(3).dividedBy(4))
                : NEVER;
    }

    Duration hangAfter(PlanEntry entry, Duration turn) {
        return Collections.max(List.of(turn, entry.benchmark().timeout())).plus(grace);
    }

    void neededInterrupt(PlanEntry entry) {
        if (canBeLeftBlocked(entry)) {
            leftBlocked.add(entry.key());
        }
    }

    /** A single shot is timed until the interrupt. */
    private static boolean canBeLeftBlocked(PlanEntry entry) {
        return !entry.ownWorkers() && entry.threads() > 1 && entry.key().mode() != Mode.SINGLE_SHOT;
    }

    private static Duration longestTurn(PlanEntry entry) {
        return Collections.max(List.of(entry.pace().warmupTime(), entry.pace().iterationTime()));
    }
}
