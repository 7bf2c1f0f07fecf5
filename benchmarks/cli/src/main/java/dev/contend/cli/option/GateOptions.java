package dev.contend.cli.option;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.report.text.ComparisonFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what fails a comparison, and how it is printed. */
public final class GateOptions {
    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatName.class,
            description = "table (the default), csv, markdown, junit or json.")
    private @Nullable ComparisonFormat format;

    @Option(
            names = "--accept",
            paramLabel = "PATTERN",
            converter = Expression.class,
            description = "These results may be slower or gone, this once. They are still shown. May be repeated.")
    private List<Pattern> accepted = new ArrayList<>();

    static final class Expression extends Converter<Pattern> {
        Expression() {
            super(Policy::pattern);
        }
    }

    public ProjectSettings settings() {
        ProjectSettings project = policy.settings();
        return new ProjectSettings(
                project.policy().accepting(accepted),
                Objects.requireNonNullElse(format, project.format()),
                project.checkArguments());
    }

    static final class FormatName extends Converter<ComparisonFormat> {
        FormatName() {
            super(text -> Spelling.constant(ComparisonFormat.class, text));
        }
    }
}
