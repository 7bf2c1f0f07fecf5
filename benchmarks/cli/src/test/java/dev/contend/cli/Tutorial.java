package dev.contend.cli;

import dev.contend.protocol.mutex.MutexNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The tutorial on writing an algorithm, as its page has it. */
final class Tutorial {
    static final String CLASS = "CarvalhoRoucairol";

    private Tutorial() {}

    static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\\n([^`]+)```")
                .matcher(Files.readString(Simulation.ROOT.resolve("docs/guides/" + page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Compiles the class, after an edit, into the folder {@code lab} within this one. */
    static Path compile(Path folder, UnaryOperator<String> edit) throws IOException {
        Path source = Files.writeString(
                folder.resolve(CLASS + ".java"),
                edit.apply(blocks("own-algorithm.md", "java").getFirst()));
        Path lab = folder.resolve("lab");
        UserCode.tool("javac", List.of("-cp", core().toString(), "-d", lab.toString(), source.toString()));
        return lab;
    }

    static Path core() {
        return Path.of(URI.create(MutexNode.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }
}
