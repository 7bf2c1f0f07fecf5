package dev.contend.harness.measure.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads Linux's files about processes and control groups. They are empty on other systems, and once a process has ended. */
final class Proc {
    private Proc() {}

    static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException absent) {
            return "";
        }
    }

    static List<Path> threadsOf(long pid) {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"))) {
            return threads.toList();
        } catch (IOException | UncheckedIOException absent) {
            return List.of();
        }
    }

    /** The fields of a process's {@code stat} that follow its name, from its state on. */
    static List<String> stat(long pid) {
        String stat = read(Path.of("/proc/" + pid + "/stat"));
        return stat.isEmpty()
                ? List.of()
                : List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
    }
}
