package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.text.DisplayNames;
import dev.contend.harness.report.text.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a good score hides. */
final class Caveats {
    /** Jain's index when, of two threads, one does a tenth of the work, or when four of ten threads do none. */
    private static final double LEAST_FAIRNESS = 0.6;

    /** Of the thriftiest contender's processor time for each operation. */
    private static final double MOST_CPU = 1.5;

    record Mark(String contender, String fault, String evidence) {
        String describe() {
            return contender + " " + fault + ": " + evidence;
        }
    }

    private Caveats() {}

    static List<Mark> of(List<Result> best, List<Result> contenders, DisplayNames names) {
        Optional<Result> fairest = scored(contenders, MetricDescriptor.FAIRNESS)
                .max(Comparator.comparingDouble(each -> value(each, MetricDescriptor.FAIRNESS)));
        Optional<Result> thriftiest = scored(contenders, MetricDescriptor.CPU)
                .min(Comparator.comparingDouble(each -> value(each, MetricDescriptor.CPU)));
        var marks = new ArrayList<Mark>();
        for (Result winner : best) {
            fairest.flatMap(peer -> starves(winner, peer, names)).ifPresent(marks::add);
            thriftiest.flatMap(peer -> burns(winner, peer, names)).ifPresent(marks::add);
            errs(winner, MetricDescriptor.FALSE_DEADLOCKS, "reports false deadlocks", names)
                    .ifPresent(marks::add);
            errs(winner, MetricDescriptor.MISSED_DEADLOCKS, "misses deadlocks", names)
                    .ifPresent(marks::add);
        }
        return marks;
    }

    private static Optional<Mark> starves(Result winner, Result fairest, DisplayNames names) {
        double fairness = value(winner, MetricDescriptor.FAIRNESS);
        if (!(fairness < LEAST_FAIRNESS)) {
            return Optional.empty();
        }
        String peer = fairest.key().equals(winner.key())
                ? "no other is fairer"
                : names.contender(fairest) + " has " + Figures.number(value(fairest, MetricDescriptor.FAIRNESS));
        return Optional.of(new Mark(
                names.contender(winner),
                winner.key().params().containsKey(Results.NODES) ? "starves nodes" : "starves threads",
                "fairness " + Figures.number(fairness) + ", where 1 is even; " + peer));
    }

    private static Optional<Mark> burns(Result winner, Result thriftiest, DisplayNames names) {
        Metric least = thriftiest.metric(MetricDescriptor.CPU).orElseThrow();
        return winner.metric(MetricDescriptor.CPU)
                .filter(cpu -> cpu.unit().equals(least.unit()))
                .map(cpu -> Ratio.of(cpu, least))
                .filter(ratio -> ratio.log() >= Math.log(MOST_CPU) && !ratio.isUndecided())
                .map(Ratio::estimate)
                .map(times -> new Mark(
                        names.contender(winner),
                        "burns CPU",
                        Figures.times(times) + " as much for each operation as " + names.contender(thriftiest) + " ("
                                + AnswerPhrases.interval(times) + ")"));
    }

    private static Optional<Mark> errs(Result winner, String metric, String fault, DisplayNames names) {
        double rate = value(winner, metric);
        return rate > 0
                ? Optional.of(new Mark(names.contender(winner), fault, Figures.number(rate) + " for each operation"))
                : Optional.empty();
    }

    private static Stream<Result> scored(List<Result> contenders, String metric) {
        return contenders.stream().filter(each -> value(each, metric) > 0);
    }

    /** NaN where the result lacks the metric. */
    private static double value(Result result, String metric) {
        return result.metric(metric).map(found -> found.estimate().value()).orElse(Double.NaN);
    }
}
