package dev.contend.harness.model.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Paths with a wildcard in their last name. */
public final class PathPatterns {
    private PathPatterns() {}

    /** As for {@code java}, {@code lib/*} stands for the jars in that folder. The paths come back absolute. */
    public static List<Path> classpathEntry(String entry) {
        if (!entry.matches("(.*[/\\\\])?\\*")) {
            return List.of(Path.of(entry).toAbsolutePath().normalize());
        }
        List<Path> jars = matching(
                Path.of(entry.substring(0, entry.length() - 1)).toAbsolutePath().normalize(), "*.jar");
        if (jars.isEmpty()) {
            throw new InputException("--classpath " + entry + ": there are no jars there.");
        }
        return jars;
    }

    /** The files in the folder whose names fit the glob, sorted; none if there is no such folder. */
    public static List<Path> matching(Path folder, String glob) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (var files = Files.newDirectoryStream(folder, glob)) {
            var found = new ArrayList<Path>();
            files.forEach(found::add);
            return found.stream().sorted().toList();
        } catch (IOException e) {
            throw InputException.of("Cannot list " + folder, e, "Check the path.");
        }
    }
}
