package dev.contend.harness.analysis.history;

import dev.contend.harness.analysis.history.Change.Kind;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.ResultKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Turns the shape of a series into the changes that matter. */
final class TrendFinder {
    /** A slope over no more runs than this is a step whose place is uncertain. */
    private static final int LONGEST_STEP = 3;

    private final Series series;
    private final int[] kept;
    private final double origin;
    private final double threshold;
    private final Segmentation shape;

    private TrendFinder(
            Series series, double[] logarithms, int[] kept, double threshold, double level, double correlation) {
        this.series = series;
        this.kept = kept;
        this.threshold = threshold;
        // Sums of squares lose less to rounding near zero.
        origin = logarithms[kept[0]];
        shape = new Segmentation(
                Arrays.stream(kept).mapToDouble(i -> logarithms[i] - origin).toArray(), level, correlation);
    }

    /** {@code level} is the chance of a false alarm that this series is allowed, and {@code correlation} from {@link Autocorrelation}. */
    static Trend find(ResultKey key, Series series, double threshold, double level, double correlation) {
        double[] logarithms = series.logarithms();
        int[] kept = series.size() < History.LEAST_RUNS
                ? IntStream.range(0, series.size()).toArray()
                : Outliers.ordinary(logarithms);
        List<HistoryRun> outliers = IntStream.range(0, series.size())
                .filter(i -> Arrays.binarySearch(kept, i) < 0)
                .mapToObj(series::run)
                .toList();
        if (kept.length < History.LEAST_RUNS) {
            return new Trend(
                    key, series.metric, series.unit, series.better, series.scores(), false, List.of(), null, outliers);
        }
        var finder = new TrendFinder(series, logarithms, kept, threshold, level, correlation);
        List<Ramp> ramps = finder.shape.ramps();
        Ramp whole = ramps.isEmpty() ? null : ramps.getFirst().through(ramps.getLast());
        Change overall = whole != null && finder.matters(whole) ? finder.change(Kind.OVERALL, whole) : null;
        return new Trend(
                key,
                series.metric,
                series.unit,
                series.better,
                series.scores(),
                true,
                finder.changes(),
                overall,
                outliers);
    }

    /** Changes too small to matter add up: first those in one direction, then whatever still lies between the others. */
    private List<Change> changes() {
        List<Ramp> oneWay = addUp(shape.ramps(), (sum, next) -> sum.size() * next.size() > 0);
        return addUp(oneWay, (_, _) -> true).stream()
                .filter(this::matters)
                .map(ramp -> change(ramp.to() - ramp.from() > LONGEST_STEP ? Kind.DRIFT : Kind.STEP, ramp))
                .toList();
    }

    private List<Ramp> addUp(List<Ramp> ramps, BiPredicate<Ramp, Ramp> belongTogether) {
        var sums = new ArrayList<Ramp>();
        boolean open = false;
        for (Ramp ramp : ramps) {
            boolean small = !matters(ramp);
            sums.add(
                    open && small && belongTogether.test(sums.getLast(), ramp)
                            ? sums.removeLast().through(ramp)
                            : ramp);
            open = small;
        }
        return sums;
    }

    private boolean matters(Ramp ramp) {
        return Math.abs(Math.expm1(ramp.size())) > threshold && shape.isSignificant(ramp);
    }

    private Change change(Kind kind, Ramp ramp) {
        int[] range = kind == Kind.OVERALL ? new int[] {0, kept.length - 1} : shape.range(ramp);
        Estimate size = shape.size(ramp);
        return new Change(
                kind,
                series.run(kept[range[0]]),
                series.run(kept[range[1]]),
                score(ramp.before()),
                score(ramp.after()),
                new Estimate(Math.expm1(size.value()), Math.expm1(size.low()), Math.expm1(size.high())),
                (ramp.size() > 0) != (series.better == Direction.HIGHER));
    }

    private double score(double fitted) {
        return Math.max(0, Math.exp(fitted + origin) - series.offset());
    }
}
