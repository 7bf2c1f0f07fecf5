package dev.contend.channel;

import dev.contend.internal.Deadline;
import dev.contend.internal.Failures;
import dev.contend.internal.Headroom;
import dev.contend.internal.Waiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the first of several receives, sends, timers and events. Each wait does exactly one of them, then runs that
 * branch's function on the calling thread and returns its result. A wait that times out or is interrupted does none.
 *
 * <p>A select can be used again and again, which is cheaper than making it anew, and by several threads at once. A
 * closed channel is always ready to say so; leave it out with {@link #without}.
 *
 * @param <R> what the branches return
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Select<R extends @Nullable Object> {
    /*
     * A wait first tries a branch that looks ready, by itself. If none does, it spins. Then it locks every selectable,
     * tries every branch, and, failing that, leaves an offer at each before it unlocks any, as Go's select does. With
     * all locks held, "nothing is ready" and "nothing of higher priority is ready" are true of one instant.
     */

    private final List<Branch<? extends R>> branches;
    private final boolean fair;

    /** Distinct, by rank. The first is the oldest, which has had the longest to learn whether spinning pays. */
    private final Selectable[] selectables;

    /** Where the search begins. Threads share it unsynchronised; any value is a valid start. */
    private int first;

    private Select(List<? extends Branch<? extends R>> given, boolean fair) {
        if (given.isEmpty()) {
            throw new IllegalArgumentException("A select needs at least one branch");
        }
        this.branches = new ArrayList<>(given);
        this.fair = fair;
        this.selectables = selectablesOf(branches);
        if (fair) {
            // Taking turns cannot help a select that is used only once.
            Collections.shuffle(branches, ThreadLocalRandom.current());
        }
    }

    private static Selectable[] selectablesOf(List<? extends Branch<?>> branches) {
        Selectable[] selectables = new Selectable[branches.size()];
        Arrays.setAll(selectables, i -> Objects.requireNonNull(branches.get(i), "A branch is null").selectable);
        Arrays.sort(selectables, Comparator.comparingLong(selectable -> selectable.rank));
        int distinct = 1;
        for (Selectable selectable : selectables) {
            if (selectable.rank != selectables[distinct - 1].rank) {
                selectables[distinct++] = selectable;
            }
        }
        return Arrays.copyOf(selectables, distinct);
    }

    /**
     * A fair select: branches that are ready take turns, in a random order that is fixed now.
     *
     * @throws IllegalArgumentException if there is no branch
     */
    public static <R extends @Nullable Object> Select<R> of(List<? extends Branch<? extends R>> branches) {
        return new Select<>(branches, true);
    }

    /** See {@link #of(List)}. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <R extends @Nullable Object> Select<R> of(Branch<? extends R>... branches) {
        return new Select<>(Arrays.asList(branches), true);
    }

    /**
     * A select that takes the first of the branches that is ready, so a busy one starves those after it.
     *
     * @throws IllegalArgumentException if there is no branch
     */
    public static <R extends @Nullable Object> Select<R> byPriority(List<? extends Branch<? extends R>> branches) {
        return new Select<>(branches, false);
    }

    /** See {@link #byPriority(List)}. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <R extends @Nullable Object> Select<R> byPriority(Branch<? extends R>... branches) {
        return new Select<>(Arrays.asList(branches), false);
    }

    /**
     * A select like this one, less a branch.
     *
     * @throws IllegalArgumentException if that is not one of its branches, or is the only one
     */
    public Select<R> without(Branch<? extends R> branch) {
        List<Branch<? extends R>> rest = new ArrayList<>(branches);
        if (!rest.remove(branch)) {
            throw new IllegalArgumentException("The branch is not in this select");
        }
        return new Select<>(rest, fair);
    }

    /** Takes one branch, waiting until one is ready. */
    public R await() throws InterruptedException {
        Waiter.checkInterrupt();
        // The usual case, without the allocation of a choice.
        int index = firstThatLooksReady();
        Object result = index < 0 ? null : branches.get(index).attempt();
        if (result != null) {
            return follow(index, result);
        }
        Choice choice = new Choice();
        choose(choice, Deadline.NEVER);
        return choice.follow();
    }

    /**
     * Takes one branch if one is ready, and returns {@code otherwise} if not. If the branch's function is interrupted,
     * this throws {@link java.util.concurrent.CancellationException} and leaves the interrupt set.
     */
    public R orElse(R otherwise) {
        Choice choice = new Choice();
        try {
            return attemptOne(choice) || attemptAllOrEnqueue(choice, null) ? choice.follow() : otherwise;
        } catch (InterruptedException interrupt) {
            throw Failures.cancellation("Interrupted in a branch of a select", interrupt);
        }
    }

    /** Takes one branch, or returns {@code otherwise} when the time is up. */
    public R tryAwait(Duration timeout, R otherwise) throws InterruptedException {
        Choice choice = new Choice();
        return choose(choice, Deadline.after(Waiter.nanos(timeout))) ? choice.follow() : otherwise;
    }

    /**
     * The operation that has happened. It is made beforehand, since an element would be lost if there were no memory for
     * it afterwards. Its function runs only when all locks and offers are gone.
     */
    private final class Choice {
        private int index;
        private @Nullable Object result;

        /** Returns whether the attempt at this branch succeeded. */
        boolean record(int attempted, @Nullable Object outcome) {
            index = attempted;
            result = outcome;
            return outcome != null;
        }

        R follow() throws InterruptedException {
            return Select.this.follow(index, Objects.requireNonNull(result));
        }
    }

    private R follow(int index, Object result) throws InterruptedException {
        if (fair) {
            first = after(index);
        }
        return branches.get(index).follow(result);
    }

    private boolean choose(Choice choice, Deadline deadline) throws InterruptedException {
        Waiter.checkInterrupt();
        return attemptOne(choice) || chooseSlowly(choice, deadline);
    }

    private boolean chooseSlowly(Choice choice, Deadline deadline) throws InterruptedException {
        boolean chosen = false;
        if (!deadline.hasPassed()
                && (anyLooksReady() || selectables[0].selectPolicy().until(this::anyLooksReady))) {
            chosen = fair ? attemptOne(choice) : attemptAllOrEnqueue(choice, null);
        }
        while (!chosen && !deadline.hasPassed()) {
            chosen = awaitOnce(choice, deadline.newWaiter(this));
        }
        return chosen || attemptAllOrEnqueue(choice, null);
    }

    private boolean anyLooksReady() {
        for (int i = 0; i < branches.size(); i++) {
            if (branches.get(i).looksReady()) {
                return true;
            }
        }
        return false;
    }

    /** Returns -1 if none does. By priority only the first counts, since the others must be tried at one instant. */
    private int firstThatLooksReady() {
        int candidates = fair ? branches.size() : 1;
        for (int tried = 0, index = first; tried < candidates; tried++, index = after(index)) {
            if (branches.get(index).looksReady()) {
                return index;
            }
        }
        return -1;
    }

    private boolean attemptOne(Choice choice) {
        int index = firstThatLooksReady();
        return index >= 0 && choice.record(index, branches.get(index).attempt());
    }

    private boolean attemptAllOrEnqueue(Choice choice, Offer @Nullable [] offers) {
        Headroom.require();
        for (Selectable selectable : selectables) {
            selectable.lock();
        }
        Selectable used = selectables[0];
        try {
            for (int tried = 0, index = first; tried < branches.size(); tried++, index = after(index)) {
                Branch<? extends R> branch = branches.get(index);
                if (choice.record(index, branch.selectable.attemptLocked(branch.outgoing))) {
                    used = branch.selectable;
                    return true;
                }
            }
            for (int i = 0; offers != null && i < offers.length; i++) {
                branches.get(i).selectable.lineOf(offers[i]).addLast(offers[i]);
            }
            return false;
        } finally {
            for (Selectable selectable : selectables) {
                try {
                    if (selectable.rank != used.rank) {
                        selectable.unlock();
                    }
                } catch (OutOfMemoryError _) {
                    // It has let go, and the others must too. What it failed to settle, its next user does.
                }
            }
            // Last, since it may wake a partner, which is slow.
            used.unlock();
        }
    }

    private boolean awaitOnce(Choice choice, Waiter waiter) throws InterruptedException {
        Headroom.require();
        Offer[] offers = new Offer[branches.size()];
        Arrays.setAll(offers, i -> new Offer(waiter, i, branches.get(i).outgoing));
        try {
            if (attemptAllOrEnqueue(choice, offers)) {
                return true;
            }
            park(waiter, offers);
        } catch (VirtualMachineError thrown) {
            waiter.fail(thrown);
        }
        boolean chosen = false;
        for (int i = 0; i < offers.length; i++) {
            if (offers[i].wasAccepted()) {
                chosen = choice.record(i, offers[i].element);
            } else {
                branches.get(i).selectable.withdraw(offers[i]);
            }
        }
        waiter.finishInterruptibly();
        return chosen;
    }

    private void park(Waiter waiter, Offer[] offers) {
        selectables[0].spinOnOffer(waiter);
        while (waiter.isWaiting()) {
            long parkLimit = Waiter.FOR_EVER;
            for (int i = 0; i < offers.length; i++) {
                parkLimit = Math.min(parkLimit, branches.get(i).selectable.parkLimit(offers[i]));
            }
            waiter.parkAtMost(parkLimit);
        }
    }

    private int after(int index) {
        return index + 1 < branches.size() ? index + 1 : 0;
    }
}
