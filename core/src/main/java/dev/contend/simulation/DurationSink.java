package dev.contend.simulation;

/** Takes the durations that an experiment measures, one call at a time, so that a run need not keep them. */
@FunctionalInterface
public interface DurationSink {
    DurationSink NONE = (_, _) -> {};

    void record(String name, long time);
}
