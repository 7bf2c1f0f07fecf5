package dev.contend.cli;

import dev.contend.harness.input.Names;
import dev.contend.harness.report.ComparisonFormat;
import dev.contend.harness.settings.ProjectSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what fails a comparison, and how it is printed. */
final class GateOptions {
    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatName.class,
            description = "table (the default), csv, markdown, junit or json.")
    private @Nullable ComparisonFormat format;

    ProjectSettings settings() {
        ProjectSettings project = policy.settings();
        return new ProjectSettings(
                project.policy(), Objects.requireNonNullElse(format, project.format()), project.checkArguments());
    }

    static final class FormatName extends Converter<ComparisonFormat> {
        FormatName() {
            super(text -> Names.constant(ComparisonFormat.class, text));
        }
    }
}
