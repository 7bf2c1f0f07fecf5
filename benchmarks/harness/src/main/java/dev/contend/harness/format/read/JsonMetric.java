package dev.contend.harness.format.read;

import dev.contend.harness.model.Doubles;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One metric of an entry in JMH's JSON, with the members that Contend adds to it. */
final class JsonMetric {
    private final JsonInput json;
    private final FileLocation place;
    private final List<ForkScore> forks = new ArrayList<>();
    private final List<Double> confidence = new ArrayList<>();
    private final List<Double> forkScores = new ArrayList<>();
    private @Nullable Double score;
    private @Nullable String unit;
    private @Nullable String better;
    private @Nullable List<String> heats;
    private @Nullable Integer forkCount;
    private @Nullable Integer samples;
    private double error = Double.NaN;
    private double sampled;
    private int prior;

    JsonMetric(JsonInput json) {
        this.json = json;
        this.place = json.place();
        json.members(name -> {
            switch (name) {
                case "score" -> score = json.number();
                case "scoreError" -> error = json.number();
                case "scoreConfidence" -> json.elements(() -> confidence.add(json.number()));
                case "scoreUnit" -> unit = json.text();
                case "rawData" -> json.elements(this::readIterations);
                case "rawDataHistogram" -> json.elements(this::readHistograms);
                case "better" -> better = json.text();
                case "forkScores" -> json.elements(() -> forkScores.add(json.number()));
                case "heats" -> heats = json.texts();
                case "forkCount" -> forkCount = json.count();
                case "samples" -> samples = json.count();
                case "prior" -> prior = json.count();
                default -> json.skip();
            }
        });
    }

    private void readIterations() {
        if (!json.isArray()) {
            // The earliest versions list the iterations without saying which fork each is from.
            json.skip();
            return;
        }
        var values = DoubleStream.builder();
        json.elements(() -> values.add(json.number()));
        List<Double> iterations = Doubles.of(values.build().filter(Double::isFinite));
        iterations.stream()
                .mapToDouble(value -> value)
                .average()
                .ifPresent(mean -> forks.add(new ForkScore(mean, iterations, null)));
    }

    /** Keeps only the mean of each iteration's histogram. */
    private void readHistograms() {
        var fork = new WeightedMean();
        var means = DoubleStream.builder();
        json.elements(() -> {
            var iteration = new WeightedMean();
            json.elements(() -> {
                var bin = new ArrayList<Double>(2);
                json.elements(() -> bin.add(json.number()));
                if (bin.size() != 2) {
                    throw json.place().refuse("a histogram's bin should be a value and its count.");
                }
                iteration.add(bin.getFirst(), bin.getLast());
            });
            if (Double.isFinite(iteration.mean())) {
                means.add(iteration.mean());
                fork.add(iteration.mean(), iteration.weight);
            }
        });
        if (fork.weight > 0) {
            forks.add(new ForkScore(fork.mean(), Doubles.of(means.build()), null));
            sampled += fork.weight;
        }
    }

    private static final class WeightedMean {
        private double sum;
        private double weight;

        void add(double value, double count) {
            sum += value * count;
            weight += count;
        }

        double mean() {
            return sum / weight;
        }
    }

    private double score() {
        if (score == null) {
            throw place.refuse("this metric has no 'score'.");
        }
        return score;
    }

    private String unit() {
        if (unit == null) {
            throw place.refuse("this metric has no 'scoreUnit'.");
        }
        return unit;
    }

    boolean hasScore() {
        return Double.isFinite(score());
    }

    Metric asJmhs(String name, Mode mode) {
        Estimate stated = Double.isNaN(error) ? statedBounds() : ForeignMetrics.plusOrMinus(score(), error);
        return ForeignMetrics.of(
                name, unit(), ForeignMetrics.direction(name, unit(), mode), stated, forks, (long) sampled);
    }

    /** @param run goes before each heat, to keep apart those of runs whose files were joined */
    Metric asOurs(String name, Mode mode, List<String> entryHeats, String run) {
        List<String> heatOfFork = heats == null ? entryHeats : heats;
        if (forkScores.size() != forks.size() || heatOfFork.size() != forks.size()) {
            throw place.refuse("this metric's raw data, 'forkScores' and 'heats' differ in their number of forks.");
        }
        var own = new ArrayList<ForkScore>();
        int iterations = 0;
        for (int i = 0; i < forks.size(); i++) {
            List<Double> values = forks.get(i).iterations();
            boolean wholeFork = !name.equals(Metric.PRIMARY) && values.equals(List.of(forkScores.get(i)));
            String heat = heatOfFork.get(i);
            own.add(new ForkScore(
                    forkScores.get(i), wholeFork ? List.of() : values, heat.isEmpty() ? null : run + heat));
            iterations += own.getLast().iterations().size();
        }
        return new Metric(
                name,
                unit(),
                better == null ? ForeignMetrics.direction(name, unit(), mode) : ForeignMetrics.direction(better, place),
                statedBounds(),
                own,
                forkCount == null ? own.size() : forkCount,
                samples == null ? iterations : samples,
                prior);
    }

    private Estimate statedBounds() {
        return confidence.size() == 2
                ? new Estimate(score(), confidence.getFirst(), confidence.getLast())
                : Estimate.withoutInterval(score());
    }
}
