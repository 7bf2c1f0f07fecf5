package dev.contend.harness.model;

import java.util.List;

/**
 * One measured quantity of a result, over all its forks.
 *
 * @param estimate with a {@code forkCount} of two or more, its interval is the 95% one over the forks. Otherwise it is
 *     whatever the source states, taken to be JMH's 99.9% over the iterations
 * @param forks empty where the source has only a summary
 * @param forkCount 0 where the source does not say
 * @param samples the iterations behind JMH's interval; 0 where the source does not say
 * @param priorDegrees the degrees of freedom that the interval has from the other results of its run
 */
public record Metric(
        String name,
        String unit,
        Direction better,
        Estimate estimate,
        List<ForkScore> forks,
        int forkCount,
        int samples,
        int priorDegrees) {
    /** JMH's score. */
    public static final String PRIMARY = "primary";

    public Metric {
        forks = List.copyOf(forks);
    }

    public Metric(
            String name,
            String unit,
            Direction better,
            Estimate estimate,
            List<ForkScore> forks,
            int forkCount,
            int samples) {
        this(name, unit, better, estimate, forks, forkCount, samples, 0);
    }

    public Metric(String name, String unit, Direction better, Estimate estimate, List<ForkScore> forks) {
        this(
                name,
                unit,
                better,
                estimate,
                forks,
                forks.size(),
                forks.stream().mapToInt(fork -> fork.iterations().size()).sum());
    }

    /** A metric whose estimate comes from its forks, of which there is at least one. */
    public static Metric of(String name, String unit, Direction better, List<ForkScore> forks) {
        var estimate = Estimate.of(forks.stream().mapToDouble(ForkScore::score).toArray());
        if (MetricDescriptor.indexOf(name).isPresent()) {
            estimate = new Estimate(estimate.value(), estimate.low(), Math.min(1, estimate.high()));
        }
        return new Metric(name, unit, better, estimate, forks);
    }

    Metric named(String other) {
        return new Metric(other, unit, better, estimate, forks, forkCount, samples, priorDegrees);
    }

    public Metric withInterval(Estimate moderated, int prior) {
        return new Metric(name, unit, better, moderated, forks, forkCount, samples, prior);
    }

    /** Those behind an interval over two or more forks. */
    public double degreesOfFreedom() {
        return forkCount - 1.0 + priorDegrees;
    }
}
