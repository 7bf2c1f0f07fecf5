package dev.contend.harness.measure.bisect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A binary search whose steps may be wrong or give no answer, and whose result is therefore confirmed by itself. */
public final class Bisection {
    /** For each step of the first search, and of the second, which follows if the first was not confirmed. */
    private static final List<Double> ERROR_RATES = List.of(0.005, 0.0001);

    /** Each has cost the most pairs that a step may take. */
    private static final int MOST_UNDECIDED = 3;

    public enum Step {
        GOOD,
        BAD,
        /** It does not build, or its benchmark fails. */
        UNTESTABLE,
        UNDECIDED
    }

    /** Two commits of which the second is the slower. */
    public record Range(String good, String bad) {}

    public interface Oracle {
        /** Which end of the range a commit within it is like. */
        Step judge(String commit, Range range, double errorRate) throws IOException, InterruptedException;

        /** Whether new measurements of just these two show the slowdown. */
        boolean confirms(Range range) throws IOException, InterruptedException;

        boolean hasTimeToJudge();
    }

    private final List<String> commits;
    private final Oracle oracle;
    private final Set<String> skipped = new HashSet<>();
    private int undecided;

    private Bisection(List<String> commits, Oracle oracle) {
        this.commits = commits;
        this.oracle = oracle;
    }

    /** The narrowest range that was confirmed, among commits that go from a good one to a bad one. */
    public static Optional<Range> search(List<String> commits, Oracle oracle) throws IOException, InterruptedException {
        var bisection = new Bisection(commits, oracle);
        var refuted = new HashSet<Range>();
        List<Range> ranges = List.of();
        for (double errorRate : ERROR_RATES) {
            ranges = bisection.narrow(errorRate);
            if (oracle.confirms(ranges.getLast())) {
                return Optional.of(ranges.getLast());
            }
            refuted.add(ranges.getLast());
        }
        // Several commits may each have added a little.
        for (Range range : ranges.reversed()) {
            if (refuted.add(range) && oracle.confirms(range)) {
                return Optional.of(range);
            }
        }
        return Optional.empty();
    }

    /** Returns the ranges on its way, from the whole to the narrowest. */
    private List<Range> narrow(double errorRate) throws IOException, InterruptedException {
        var ranges = new ArrayList<>(List.of(new Range(commits.getFirst(), commits.getLast())));
        for (Optional<String> next = nextIn(ranges.getLast()); next.isPresent(); next = nextIn(ranges.getLast())) {
            Range range = ranges.getLast();
            String commit = next.get();
            Step step = oracle.judge(commit, range, errorRate);
            switch (step) {
                case GOOD -> ranges.add(new Range(commit, range.bad));
                case BAD -> ranges.add(new Range(range.good, commit));
                case UNTESTABLE, UNDECIDED -> skipped.add(commit);
            }
            undecided += step == Step.UNDECIDED ? 1 : 0;
        }
        return ranges;
    }

    /** The middle of the longest stretch that has no skipped commit, since broken commits come in runs. */
    private Optional<String> nextIn(Range range) {
        int end = commits.indexOf(range.bad);
        int start = commits.indexOf(range.good);
        int longest = 1;
        String middle = null;
        for (int index = start + 1; index <= end; index++) {
            if (index == end || skipped.contains(commits.get(index))) {
                if (index - start > longest) {
                    longest = index - start;
                    middle = commits.get((start + index) / 2);
                }
                start = index;
            }
        }
        return Optional.ofNullable(middle).filter(_ -> undecided < MOST_UNDECIDED && oracle.hasTimeToJudge());
    }
}
