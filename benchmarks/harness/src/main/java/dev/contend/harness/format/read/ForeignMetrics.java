package dev.contend.harness.format.read;

import dev.contend.harness.model.Direction;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Mode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives what other tools state the names, directions and intervals that are the same for every format. */
final class ForeignMetrics {
    /** JMH before 1.37 marks its own metrics with a middle dot, which wrong encodings turn into almost anything. */
    private static final Pattern MARK = Pattern.compile("^[@?\\P{ASCII}]++(?=\\p{Alpha})");

    private static final Pattern PERCENTILE = Pattern.compile("p[01][.,]\\d{2,6}$");

    private ForeignMetrics() {}

    /** With two or more forks the interval is ours, round the stated score; otherwise it is the stated one. */
    static Metric of(String name, String unit, Direction better, Estimate stated, List<ForkScore> forks, long samples) {
        long iterations = samples > 0
                ? samples
                : forks.stream().mapToLong(fork -> fork.iterations().size()).sum();
        Estimate estimate = forks.size() < 2 ? stated : overForks(stated.value(), forks);
        return new Metric(
                name, unit, better, estimate, forks, forks.size(), Math.clamp(iterations, 0, Integer.MAX_VALUE));
    }

    private static Estimate overForks(double score, List<ForkScore> forks) {
        Estimate own = Estimate.of(forks.stream().mapToDouble(ForkScore::score).toArray());
        if (own.low() == own.high()) {
            return new Estimate(score, score, score);
        }
        // Scaling also suits a count, whose score is the sum over all iterations and not their mean.
        return score > 0 && own.value() > 0
                ? new Estimate(score, score * (own.low() / own.value()), score * (own.high() / own.value()))
                : new Estimate(score, score + own.low() - own.value(), score + own.high() - own.value());
    }

    static Estimate plusOrMinus(double score, double error) {
        if (!Double.isFinite(score) || !Double.isFinite(error)) {
            return Estimate.withoutInterval(score);
        }
        // In decimal, so that 0.3 ± 0.1 does not start at 0.19999999999999998.
        var middle = BigDecimal.valueOf(score);
        var half = BigDecimal.valueOf(Math.abs(error));
        return new Estimate(
                score, middle.subtract(half).doubleValue(), middle.add(half).doubleValue());
    }

    static Direction direction(String name, String unit, Mode mode) {
        // Tools that imitate JMH, and people who edit its tables, get the mode wrong more often than the unit.
        Direction byUnit = MetricDescriptor.directionOf(name, unit);
        return name.equals(Metric.PRIMARY) && byUnit == Direction.NONE ? mode.better() : byUnit;
    }

    /** The direction as our own files spell it, where nothing means none. */
    static Direction direction(String word, FileLocation place) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "higher" -> Direction.HIGHER;
            case "lower" -> Direction.LOWER;
            case "" -> Direction.NONE;
            default ->
                throw place.refuse("'better' is " + FileLocation.quote(word) + ". It must be higher, lower or empty.");
        };
    }

    static Mode mode(String name, FileLocation place) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "thrpt", "throughput" -> Mode.THROUGHPUT;
            case "avgt", "averagetime", "average time" -> Mode.AVERAGE_TIME;
            case "sample", "sampletime", "sampling time" -> Mode.SAMPLE_TIME;
            case "ss", "singleshottime", "single shot invocation time" -> Mode.SINGLE_SHOT;
            default ->
                throw place.refuse("the mode " + FileLocation.quote(name) + " is none of thrpt, avgt, sample and ss.");
        };
    }

    /** A secondary metric's name as JMH 1.37 has it: {@code gc.count}, {@code p0.50}, or in a group {@code reader:p0.50}. */
    static String secondaryName(String benchmark, String label) {
        var percentile = PERCENTILE.matcher(label);
        if (!percentile.find()) {
            String name = MARK.matcher(label).replaceFirst("");
            return name.equals(Metric.PRIMARY) ? "secondary." + name : name;
        }
        String method = benchmark.substring(benchmark.lastIndexOf('.') + 1);
        int end = percentile.start();
        while (end > 0 && !label.substring(0, end).equals(method) && isSeparator(label.charAt(end - 1))) {
            end--;
        }
        String owner = label.substring(0, end);
        if (end > 0 && end == percentile.start()) {
            return label;
        }
        String name = percentile.group().replace(',', '.');
        return owner.isEmpty() || owner.equals(method) ? name : owner + ":" + name;
    }

    private static boolean isSeparator(char c) {
        return c == ':' || c == '?' || (c > 127 && (c == 'Â' || !Character.isLetter(c)));
    }
}
