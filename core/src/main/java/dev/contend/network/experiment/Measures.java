package dev.contend.network.experiment;

/** Takes the durations that an experiment measures, one call at a time, so that a run need not keep them. */
@FunctionalInterface
public interface Measures {
    Measures NONE = (_, _) -> {};

    void record(String name, long time);
}
