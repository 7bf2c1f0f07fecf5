package dev.contend.harness.measure.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Kills the forks if this JVM dies without doing so, as after {@code kill -9}.
 *
 * <p>A stopped fork cannot notice that its parent is gone. So a shell reads the live forks' ids from a pipe, a line at
 * each change, and kills those of the last line when the pipe closes, which the kernel sees to however we end.
 */
public final class Reaper implements Closeable {
    static final Path SHELL = Path.of("/bin/sh");

    /** It ignores the signals that a terminal sends to our whole process group. */
    private static final String SCRIPT = """
            trap '' INT TERM HUP QUIT
            end() { for child in $(pgrep -P "$1"); do (end "$child"); done; kill -9 "$1"; }
            live=
            while read -r line; do live=$line; done
            for fork in $live; do end "$fork"; done
            """;

    private final Set<Long> live = new TreeSet<>();
    private final OutputStream pipe;

    public Reaper() throws IOException {
        pipe = isAvailable()
                ? Commands.of(List.of(SHELL.toString(), "-c", SCRIPT))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .getOutputStream()
                : OutputStream.nullOutputStream();
    }

    static boolean isAvailable() {
        return Files.isExecutable(SHELL);
    }

    public synchronized void watch(long pid) throws IOException {
        live.add(pid);
        publish();
    }

    /** Call when the process is dead, before the system gives its id to another. */
    public synchronized void forget(long pid) throws IOException {
        live.remove(pid);
        publish();
    }

    private void publish() throws IOException {
        pipe.write(live.stream()
                .map(String::valueOf)
                .collect(joining(" ", "", "\n"))
                .getBytes(UTF_8));
        pipe.flush();
    }

    @Override
    public synchronized void close() throws IOException {
        pipe.close();
    }
}
