package dev.contend.cli.common;

import dev.contend.harness.measure.fork.JavaCommand;
import dev.contend.harness.measure.plan.Suite;
import dev.contend.suites.Suites;
import java.nio.file.Path;
import java.util.List;

/** The suites that come with the command, and the jar that holds their benchmarks. */
public record BuiltInSuites(List<Suite> suites, Path jar) {
    public static BuiltInSuites get() {
        return new BuiltInSuites(Suites.all(), JavaCommand.locationOf(Suites.class));
    }
}
