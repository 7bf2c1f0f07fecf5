package dev.contend.harness.measure.fork;

import dev.contend.harness.measure.plan.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The classes that the first fork of a run loaded, which later ones map in place of loading them again (AppCDS). Only for
 * the built-in suites: a user's benchmark may be about loading classes.
 */
final class ClassArchive {
    /** An archive that does not fit, as after a change of flags, is ignored. That is no news for a fork's log. */
    private static final String QUIET = "-Xlog:cds*=off,aot*=off";

    private final Path file;
    private final boolean possible;
    private @Nullable Process writer;

    ClassArchive(Path file, Catalog catalog) {
        this.file = file;
        possible = catalog.vmName().contains("Server VM")
                && catalog.classpath().stream().allMatch(Files::isRegularFile);
    }

    /** For the next fork, which must then be passed to {@link #started}. */
    List<String> flags() {
        if (!possible) {
            return List.of();
        }
        if (writer == null) {
            // Unlike ArchiveClassesAtExit, this does not stop a JVM that lacks the JDK's own archive.
            return List.of(QUIET, "-XX:+AutoCreateSharedArchive", "-XX:SharedArchiveFile=" + file);
        }
        return writer.isAlive() || writer.exitValue() != 0
                ? List.of()
                : List.of(QUIET, "-XX:SharedArchiveFile=" + file);
    }

    void started(Process fork) {
        if (writer == null) {
            writer = fork;
        }
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }
}
