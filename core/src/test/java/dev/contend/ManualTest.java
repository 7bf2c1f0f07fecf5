package dev.contend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows the docs' links, and runs each program: a Java block followed by a text block, which is what it must print. */
class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\\n([^`]+)```\\s+```text\\n([^`]+)```");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");

    static List<Path> pages() throws IOException {
        try (var files = Files.walk(Path.of("..", "docs"))) {
            return Stream.concat(files, Stream.of(Path.of("..", "README.md"), Path.of("..", "CHANGELOG.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    static List<Arguments> examples() throws IOException {
        List<Arguments> examples = new ArrayList<>();
        for (Path page : pages()) {
            EXAMPLE.matcher(Files.readString(page))
                    .results()
                    .forEach(found -> examples.add(Arguments.of(page, found.group(1), found.group(2))));
        }
        return examples;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (var link = LOCAL_LINK.matcher(Files.readString(page)); link.find(); ) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
            }
        }
    }

    /** As GitHub makes them of the headings. */
    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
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
