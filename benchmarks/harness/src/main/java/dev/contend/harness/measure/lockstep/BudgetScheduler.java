package dev.contend.harness.measure.lockstep;

import dev.contend.harness.analysis.stats.RepeatedLooks;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Spends a budget of time on heats, for {@code run} and {@code check} alike: first a few for every case, round by round,
 * and then more for those that are still open.
 */
public final class BudgetScheduler {
    /** A heat may take longer than the one before it. */
    public static final double MARGIN = 1.2;

    private BudgetScheduler() {}

    /** Rivals that are measured together. */
    public interface Case {
        /** How many heats it has had. */
        int heats();

        /** Whether more can be of no use. */
        boolean hasFailed();

        /** The time of the next heat: that of the last, or the plan's estimate. */
        Duration expected();

        void measure(TimeLimit deadline) throws IOException, InterruptedException;
    }

    /** How badly an open case needs more heats. */
    public enum Need {
        HIGH(6),
        MEDIUM(3),
        LOW(1);

        private final int share;

        Need(int share) {
            this.share = share;
        }
    }

    /** Brings each case to the heats that it is to have. No heat is begun that would end after the deadline. */
    public static <C extends Case> void inRounds(Collection<C> cases, ToIntFunction<C> wanted, TimeLimit deadline)
            throws IOException, InterruptedException {
        while (measureFirst(
                cases.stream()
                        .filter(each -> each.heats() < wanted.applyAsInt(each))
                        .sorted(Comparator.comparingInt(Case::heats)),
                deadline)) {}
    }

    /** Asks before each heat which cases are open. Whoever answers must allow for {@link RepeatedLooks}. */
    public static <C extends Case> void untilSettled(Supplier<Map<C, Need>> open, TimeLimit deadline)
            throws IOException, InterruptedException {
        while (measureFirst(mostDeservingFirst(open.get()), deadline)) {}
    }

    private static <C extends Case> Stream<C> mostDeservingFirst(Map<C, Need> open) {
        return open.entrySet().stream()
                .filter(each -> each.getKey().heats() < RepeatedLooks.MOST)
                .sorted(Comparator.comparingDouble(
                        each -> (double) each.getKey().heats() / each.getValue().share))
                .map(Map.Entry::getKey);
    }

    public static boolean fits(Duration time, TimeLimit deadline) {
        return deadline.allows(Duration.ofNanos((long) (MARGIN * (double) time.toNanos())));
    }

    private static boolean measureFirst(Stream<? extends Case> inOrder, TimeLimit deadline)
            throws IOException, InterruptedException {
        Optional<? extends Case> next = inOrder.filter(each -> !each.hasFailed() && fits(each.expected(), deadline))
                .findFirst();
        if (next.isPresent()) {
            next.get().measure(deadline);
        }
        return next.isPresent();
    }
}
