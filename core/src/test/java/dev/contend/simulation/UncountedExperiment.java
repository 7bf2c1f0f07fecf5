package dev.contend.simulation;

import java.util.Map;
import java.util.Optional;

/** An experiment of a test that watches the nodes itself, and so has no formula or findings. */
public abstract class UncountedExperiment implements Experiment {
    @Override
    public String unit() {
        return "run";
    }

    @Override
    public long completed() {
        return 1;
    }

    @Override
    public Optional<Formula> formula() {
        return Optional.empty();
    }

    @Override
    public Map<String, Object> findings() {
        return Map.of();
    }
}
