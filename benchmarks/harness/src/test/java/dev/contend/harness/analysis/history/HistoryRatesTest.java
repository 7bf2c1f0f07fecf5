package dev.contend.harness.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.analysis.history.Seeded.Noise;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures and prints the rates in docs/results.md. */
class HistoryRatesTest {
    private static final int TRIALS = 400;
    private static final int SERIES = 20;

    private final Random random = new Random(1);

    /** The noise is twice the threshold, which therefore hides no false alarm. */
    @ParameterizedTest
    @CsvSource({
        "NORMAL, 8",
        "NORMAL, 20",
        "NORMAL, 60",
        "NORMAL, 200",
        "HEAVY, 8",
        "HEAVY, 20",
        "HEAVY, 60",
        "LAST_RUN_OFF, 8",
        "LAST_RUN_OFF, 20",
        "LAST_RUN_OFF, 60",
        "LAST_RUN_OFF, 200"
    })
    void steadyHistoriesSeldomRaiseAnAlarm(Noise noise, int runs) {
        assertThat(falseAlarms(noise, runs)).isLessThan(7.5);
    }

    /** A known limit: among thousands of runs with heavy tails, a few wild ones fall next to each other. */
    @Test
    void longHistoriesWithHeavyTailsRaiseMoreAlarms() {
        assertThat(falseAlarms(Noise.HEAVY, 200)).isLessThan(15);
    }

    @ParameterizedTest
    @CsvSource({"20, 20", "60, 20", "20, 1", "60, 1", "20, 4"})
    void noiseThatLingersSeldomRaisesAnAlarm(int runs, int series) {
        assertThat(falseAlarms(Noise.LINGERING, runs, series)).isLessThan(10);
    }

    @ParameterizedTest
    @CsvSource({
        "NORMAL, 0.02, 10, 50", "NORMAL, 0.02, 20, 95", "NORMAL, 0.02, 60, 95", "HEAVY, 0.02, 20, 70",
        "HEAVY, 0.02, 60, 95", "NORMAL, 0.05, 20, 10", "NORMAL, 0.05, 60, 90", "NORMAL, 0.05, 200, 95"
    })
    void aStepOfATenthIsFoundWhereItIs(Noise noise, double scale, int runs, double least) {
        List<Change> found = found("step", noise, scale, runs, i -> i < runs / 2 ? 1 : 1.1, least);

        double placed =
                percent(found, each -> Seeded.index(each.from()) < runs / 2 && Seeded.index(each.to()) >= runs / 2);
        System.out.println("RATE   in range " + placed);
        assertThat(placed).isGreaterThan(90);
    }

    @ParameterizedTest
    @CsvSource({
        "NORMAL, 0.02, 20, 80",
        "NORMAL, 0.02, 60, 95",
        "HEAVY, 0.02, 60, 95",
        "NORMAL, 0.05, 60, 70",
        "NORMAL, 0.05, 200, 95"
    })
    void aDriftOfFifteenPercentIsFound(Noise noise, double scale, int runs, double least) {
        var _ = found("drift", noise, scale, runs, i -> Math.pow(1.15, i / (runs - 1.0)), least);
    }

    private double falseAlarms(Noise noise, int runs) {
        return falseAlarms(noise, runs, SERIES);
    }

    private double falseAlarms(Noise noise, int runs, int series) {
        double rate = percent(
                IntStream.range(0, TRIALS).boxed().toList(),
                _ -> Seeded.trends(random, runs, noise, 0.1, _ -> 1, series)
                        .anyMatch(trend -> !trend.changes().isEmpty()));
        System.out.println("RATE none " + noise + " " + runs + " runs, " + series + " series: " + rate);
        return rate;
    }

    /** The largest change of each series that ends worse. */
    private List<Change> found(
            String name, Noise noise, double scale, int runs, IntToDoubleFunction shape, double least) {
        List<Change> found = trends(noise, scale, runs, shape)
                .limit(TRIALS)
                .filter(Trend::endsWorse)
                .flatMap(trend -> trend.changes().stream()
                        .reduce((one, other) ->
                                one.share().value() >= other.share().value() ? one : other)
                        .stream())
                .toList();
        double truth = shape.applyAsDouble(runs - 1) - 1;
        double rate = 100.0 * found.size() / TRIALS;
        System.out.println("RATE " + name + " " + noise + " " + scale + " " + runs + " runs: found " + rate
                + ", called a drift " + percent(found, each -> each.kind() == Change.Kind.DRIFT) + ", size in interval "
                + percent(
                        found,
                        each -> each.share().low() <= truth
                                && truth <= each.share().high()));
        assertThat(rate).isGreaterThanOrEqualTo(least);
        return found;
    }

    private Stream<Trend> trends(Noise noise, double scale, int runs, IntToDoubleFunction shape) {
        return Stream.generate(() -> Seeded.trend(random, runs, noise, scale, shape, SERIES));
    }

    private static <T> double percent(List<T> all, Predicate<T> test) {
        return Math.round(1000.0 * all.stream().filter(test).count() / all.size()) / 10.0;
    }
}
