package dev.contend.cli.check;

import dev.contend.harness.analysis.compare.Policy;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.TextFile;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code jmh { }} block of Gradle's plugin. Its settings go to the plugin's own task and not into the jar, and they
 * are code, which only Gradle can evaluate. So those that decide what is measured must be repeated to Contend.
 */
final class GradleSettings {
    private static final Pattern BLOCK = Pattern.compile("(?m)^\\h*+(?:jmh|configure<[\\w.]*Jmh\\w*>)\\s*+\\{");
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*+(?://.*|/\\*(?s:.*?)\\*/)");

    private GradleSettings() {}

    /** @param remedy what to write in {@code contend.toml}; empty if only an annotation can say it */
    private record Setting(String names, boolean given, String remedy) {}

    /** Looks at the build of the caller's folder, and at those of the modules on the way to the jar. */
    static void require(CheckOptions check, RunOptions options, Policy policy, Consumer<String> tell)
            throws IOException {
        if (check.newJar() != null) {
            return;
        }
        Path here = Path.of("").toAbsolutePath();
        Path jar = options.get(RunOption.JAR);
        for (Path folder = jar != null && jar.startsWith(here) ? jar : here;
                folder != null && folder.startsWith(here);
                folder = folder.getParent()) {
            for (Path script : List.of(folder.resolve("build.gradle"), folder.resolve("build.gradle.kts"))) {
                if (Files.isRegularFile(script)) {
                    require(here.relativize(script), TextFile.open(script, 1).readAllAsString(), options, policy, tell);
                }
            }
        }
    }

    static void require(Path script, String text, RunOptions options, Policy policy, Consumer<String> tell) {
        String blocks = blocks(COMMENT.matcher(text).replaceAll(""));
        boolean ignores = policy.rules().stream().anyMatch(rule -> Boolean.TRUE.equals(rule.ignore()));
        var missing = new ArrayList<String>();
        for (Setting setting : List.of(
                new Setting("includes?", options.has(RunOption.PATTERNS), "patterns = [\"...\"], or [\".\"] for all"),
                new Setting(
                        "excludes?",
                        ignores || options.has(RunOption.PATTERNS),
                        "a [[benchmark]] with that pattern and ignore = true"),
                new Setting("benchmarkParameters", !options.params().isEmpty(), "param = [\"NAME=A,B\"]"),
                new Setting("jvmArgs(?:Append|Prepend)?", options.has(RunOption.JVM_ARGS), "jvm-args = \"...\""),
                new Setting("jvm", options.has(RunOption.JVM), "jvm = \"...\""),
                new Setting("threads", options.has(RunOption.THREADS), "threads = N"),
                new Setting("benchmarkMode|batchSize|operationsPerInvocation|threadGroups", false, ""))) {
            Matcher line = Pattern.compile(
                            "(?m)(?:^|[{;.])\\h*+(" + setting.names + ")\\b(?!\\h*+=\\h*+(?:\\[:?]|listOf\\(\\)))")
                    .matcher(blocks);
            if (line.find() && !setting.given) {
                if (setting.remedy.isEmpty()) {
                    tell.accept(script + " sets " + line.group(1)
                            + " in its jmh block. Both versions are measured as their annotations say.");
                } else {
                    missing.add("for " + line.group(1) + ", " + setting.remedy);
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new InputException(
                    script + " has a jmh { } block, whose settings are not in the jar.\nPut them in contend.toml: "
                            + String.join("; ", missing) + ".");
        }
    }

    private static String blocks(String text) {
        var blocks = new StringBuilder();
        Matcher start = BLOCK.matcher(text);
        while (start.find()) {
            int end = start.end();
            for (int depth = 1; depth > 0 && end < text.length(); end++) {
                depth += text.charAt(end) == '{' ? 1 : text.charAt(end) == '}' ? -1 : 0;
            }
            blocks.append(text, start.end(), end).append('\n');
        }
        text.lines()
                .map(String::strip)
                .filter(line -> line.startsWith("jmh."))
                .forEach(line -> blocks.append(line).append('\n'));
        return blocks.toString();
    }
}
