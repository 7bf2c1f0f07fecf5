package dev.contend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each program in the docs: a Java block followed by a text block, which is what it must print. */
class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\\n([^`]+)```\\s+```text\\n([^`]+)```");

    static List<Arguments> examples() throws IOException {
        List<Arguments> examples = new ArrayList<>();
        try (var pages = Files.walk(Path.of("..", "docs"))) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                EXAMPLE.matcher(Files.readString(page))
                        .results()
                        .forEach(found -> examples.add(Arguments.of(page, found.group(1), found.group(2))));
            }
        }
        return examples;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void printsWhatThePageSays(Path page, String program, String expected, @TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        Path.of("target", "classes").toAbsolutePath().toString(),
                        Files.writeString(folder.resolve("Example.java"), program)
                                .toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("%s ends", page)
                    .isTrue();
            assertThat(Files.readString(output)).isEqualToNormalizingNewlines(expected);
        } finally {
            process.destroyForcibly();
        }
    }
}
