package dev.contend.cli.option;

import dev.contend.harness.model.input.Percentages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what fails a comparison. They win over the project's settings. */
public final class PolicyOptions {
    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            converter = Share.class,
            description = "The least change that matters. Default: 5%%.")
    private @Nullable Double threshold;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            split = ",",
            description = "A secondary metric to gate on as well. May be repeated.")
    private List<String> metrics = new ArrayList<>();

    @Option(names = "--strict", negatable = true, description = "Inconclusive and removed results fail too.")
    private @Nullable Boolean strict;

    @Option(
            names = "--fork-noise",
            paramLabel = "PERCENT",
            converter = Share.class,
            description = "The noise between forks to assume where the input has only one. Default: 10%%.")
    private @Nullable Double forkNoise;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The project's settings. Default: contend.toml, if there is one.")
    private @Nullable Path config;

    public boolean isGiven() {
        return threshold != null || !metrics.isEmpty() || strict != null || forkNoise != null || config != null;
    }

    public ProjectSettings settings() {
        ProjectSettings project = ProjectSettings.load(config);
        return new ProjectSettings(
                project.policy().overriddenBy(threshold, metrics, strict, forkNoise),
                project.format(),
                project.checkArguments());
    }

    public static final class Share extends Converter<Double> {
        Share() {
            super(Percentages::parse);
        }
    }
}
