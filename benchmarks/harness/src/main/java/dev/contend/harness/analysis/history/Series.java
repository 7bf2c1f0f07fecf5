package dev.contend.harness.analysis.history;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.HistoryRun;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Units;
import dev.contend.harness.model.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One metric of one result, in the runs that have a score for it, in the unit of the first. */
final class Series {
    final String metric;
    final String unit;
    final Direction better;

    private final List<HistoryRun> runs = new ArrayList<>();
    private final List<Double> scores = new ArrayList<>();

    Series(Metric first) {
        metric = first.name();
        unit = first.unit();
        better = first.better();
    }

    void add(HistoryRun run, String result, Metric measured) {
        double factor = Units.factor(measured.unit(), unit)
                .orElseThrow(() -> new InputException(run.path() + ": " + metric + " of " + result + " is in "
                        + measured.unit() + ", and was in " + unit
                        + " before, which cannot be converted. Leave it out with 'ignore'."));
        runs.add(run);
        scores.add(measured.estimate().value() * factor);
    }

    int size() {
        return runs.size();
    }

    HistoryRun run(int index) {
        return runs.get(index);
    }

    List<Trend.Score> scores() {
        return IntStream.range(0, size())
                .mapToObj(index -> new Trend.Score(run(index), scores.get(index)))
                .toList();
    }

    double[] logarithms() {
        double offset = offset();
        return scores.stream().mapToDouble(score -> Math.log(score + offset)).toArray();
    }

    /** Zero has no logarithm, and less than a byte for each operation is the harness's own, so such a series is lifted by one. */
    double offset() {
        return scores.stream().anyMatch(score -> score == 0 || (score < 1 && unit.equals("B/op"))) ? 1 : 0;
    }
}
