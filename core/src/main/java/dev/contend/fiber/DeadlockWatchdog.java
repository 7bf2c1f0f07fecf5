package dev.contend.fiber;

import dev.contend.fiber.FiberList.Wait;
import dev.contend.internal.OwnedResource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds out that a group is stuck. It looks now and then, in the supervisor's turn, so that a switch pays nothing for it.
 * The group has stood still if two looks find the very same waits.
 */
final class DeadlockWatchdog {
    private static final long SOONEST_LOOK_NANOS = 25_000_000;
    private static final long LATEST_LOOK_NANOS = 1_000_000_000;

    /** Holds looking to about a hundredth of the time in a group of any size. */
    private static final long PAUSE_NANOS_PER_FIBER = 5_000;

    /** Longer than most waits for a thread outside, and short enough that somebody is still watching. */
    private static final long WARN_AFTER_NANOS = 10_000_000_000L;

    private final FiberList fiberList;
    private final long failAfterNanos;
    private long pause = SOONEST_LOOK_NANOS;
    private long nextLook = System.nanoTime() + pause;
    private List<Wait> lastSeen = List.of();
    private long stillSince;
    private boolean warned;

    DeadlockWatchdog(FiberList fiberList, long failAfterNanos) {
        this.fiberList = fiberList;
        this.failAfterNanos = failAfterNanos;
    }

    long untilNextLook() {
        return Math.max(nextLook - System.nanoTime(), 1);
    }

    void lookIfDue() {
        long began = System.nanoTime();
        if (began - nextLook < 0) {
            return;
        }
        List<Wait> waits = fiberList.endlessWaits();
        boolean still = !waits.isEmpty() && waits.equals(lastSeen);
        boolean proved = still && eachWaitsForAnother(waits);
        lastSeen = waits;
        stillSince = still ? stillSince : began;
        long stood = began - stillSince;
        boolean suspicious = !waits.isEmpty() && !still;
        pause = suspicious ? SOONEST_LOOK_NANOS : Math.min(2 * pause, LATEST_LOOK_NANOS);
        nextLook = began + Math.max(pause, PAUSE_NANOS_PER_FIBER * fiberList.size());
        if (proved || (still && stood >= failAfterNanos)) {
            fail(waits);
        } else if (stood >= WARN_AFTER_NANOS && !warned) {
            warned = true;
            System.getLogger(FiberGroup.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Only a thread outside can wake this group of fibers:" + WaitReport.of(waits));
        }
    }

    private static void fail(List<Wait> waits) {
        String report = "Every fiber of the group waits:" + WaitReport.of(waits);
        // Youngest first, so that the first to fail is one that waits for a primitive, not for those that it started.
        for (Wait wait : waits.reversed()) {
            wait.waiter().abort(() -> new StuckException(report));
        }
    }

    private static boolean eachWaitsForAnother(List<Wait> waits) {
        if (!waits.stream().allMatch(wait -> wait.waiter().blocker() instanceof OwnedResource)) {
            return false;
        }
        Set<Long> waiting = waits.stream().map(wait -> wait.thread().threadId()).collect(Collectors.toSet());
        return waits.stream()
                .allMatch(wait ->
                        ((OwnedResource) wait.waiter().blocker()).holders().anyMatch(waiting::contains));
    }
}
