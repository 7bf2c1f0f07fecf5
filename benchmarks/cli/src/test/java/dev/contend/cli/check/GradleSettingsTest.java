package dev.contend.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GradleSettingsTest {
    private static final String SCRIPT = """
            dependencies { jmh 'a:b:1' }
            jmh {
                fork = 2
                includes = ['Parser']
                // threads = 4
                jvmArgsAppend.add("-Xmx1g")
                benchmarkMode = ['thrpt']
            }
            other { threads = 2 }
            """;

    private final List<String> told = new ArrayList<>();

    private void require(RunOptions options) {
        GradleSettings.require(Path.of("build.gradle"), SCRIPT, options, Policy.DEFAULT, told::add);
    }

    @Test
    void refusesUntilTheSettingsAreRepeated() {
        assertThatThrownBy(() -> require(RunOptions.NONE))
                .hasMessageContainingAll("for includes, patterns =", "for jvmArgsAppend, jvm-args =")
                .hasMessageNotContaining("threads");

        require(RunOptions.NONE.with(RunOption.PATTERNS, "Parser").with(RunOption.JVM_ARGS, "-Xmx1g"));
        assertThat(told).last().asString().contains("benchmarkMode");
    }
}
