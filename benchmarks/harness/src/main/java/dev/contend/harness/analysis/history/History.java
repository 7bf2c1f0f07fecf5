package dev.contend.harness.analysis.history;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The trends of every series over many runs. The same input always gives the same history.
 *
 * @param trends those that end worse first, then the others that changed
 * @param failing the results that failed when they were last run
 * @param gone those that the newest run does not have
 * @param notes what to bear in mind when reading them
 */
public record History(
        Timeline timeline,
        double threshold,
        List<Trend> trends,
        List<Ending> failing,
        List<Ending> gone,
        List<String> notes) {
    /** A level before a change, and one after. */
    public static final int LEAST_RUNS = 2 * SegmentFits.LEAST_LEVEL;

    /** The chance that any change is named in a history that has none. */
    private static final double FALSE_ALARMS = 0.05;

    /**
     * The end of a result's scores.
     *
     * @param since the first run without one
     * @param cause empty for a result that is gone
     */
    public record Ending(ResultKey key, HistoryRun since, String cause) {}

    public static History of(Timeline timeline, Function<HistoryRun, Source> reader, Policy policy) {
        var table = new SeriesTable(policy);
        timeline.runs().forEach(run -> table.add(run, reader.apply(run)));
        table.requireScores();

        var logarithms = new ArrayList<double[]>();
        table.forEach((_, series) -> logarithms.add(series.logarithms()));
        double correlation = Autocorrelation.correlation(logarithms);
        long tested = logarithms.stream()
                .filter(series -> series.length >= LEAST_RUNS)
                .count();
        double level = FALSE_ALARMS / Math.max(1, tested);
        var trends = new ArrayList<Trend>();
        table.forEach((key, series) ->
                trends.add(TrendFinder.find(key, series, policy.thresholdFor(key), level, correlation)));
        trends.sort(Comparator.comparing((Trend trend) -> !trend.endsWorse())
                .thenComparing(trend -> trend.changes().isEmpty()));

        var notes = new ArrayList<>(table.notes());
        long unjudged = trends.stream().filter(trend -> !trend.judged()).count();
        if (unjudged > 0) {
            notes.add("Too few runs to judge " + unjudged + " of " + trends.size() + " series: it takes " + LEAST_RUNS
                    + ", outliers aside. Use 'contend compare' for two runs.");
        }
        HistoryRun newest = timeline.runs().getLast();
        trends.stream()
                .filter(trend -> trend.outliers().contains(newest))
                .forEach(trend -> notes.add("The newest run, " + newest.label() + ", stands out: " + standingOut(trend)
                        + ". A change is named once it has lasted " + SegmentFits.LEAST_LEVEL + " runs."));
        return new History(
                timeline, policy.threshold(), List.copyOf(trends), table.failing(), table.gone(), List.copyOf(notes));
    }

    public History withNotes(List<String> more) {
        return new History(
                timeline,
                threshold,
                trends,
                failing,
                gone,
                Stream.concat(more.stream(), notes.stream()).toList());
    }

    /** Against the median of the runs before it that were not set aside. */
    private static String standingOut(Trend trend) {
        double[] earlier = trend.scores().stream()
                .filter(score -> !trend.outliers().contains(score.run()))
                .mapToDouble(Trend.Score::value)
                .toArray();
        int count = Math.min(earlier.length, SegmentFits.LEAST_LEVEL);
        double change =
                trend.scores().getLast().value() / new Median().evaluate(earlier, earlier.length - count, count) - 1;
        return trend.key().describe()
                + (trend.metric().equals(Metric.PRIMARY) ? "" : ": " + trend.metric())
                + ((change > 0) == (trend.better() == Direction.HIGHER) ? " is better" : " is worse")
                + (Double.isFinite(change) ? String.format(Locale.ROOT, " (%+.1f%%)", 100 * change) : "");
    }

    public boolean passed() {
        return failing.isEmpty() && trends.stream().noneMatch(Trend::endsWorse);
    }
}
