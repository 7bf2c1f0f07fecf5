package dev.contend.harness.measure.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.measure.os.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The stacks of a fork's threads, for the report of a hang. Our own JDK's {@code jcmd} asks, so the fork needs no thread to answer. */
final class ThreadDump {
    /** A million parked virtual threads would otherwise give a dump of a gigabyte. */
    private static final int MOST_BYTES = 4 << 20;

    private static final Duration TIME_LIMIT = Duration.ofSeconds(4);

    private ThreadDump() {}

    static String of(ProcessHandle jvm) throws IOException, InterruptedException {
        Path dump = Files.createTempFile("contend-threads", ".txt");
        try {
            // Only the first has the virtual threads, and only the second exists before Java 21.
            ask(jvm, ProcessBuilder.Redirect.DISCARD, "Thread.dump_to_file", "-overwrite", "\"" + dump + "\"");
            if (Files.size(dump) == 0) {
                ask(jvm, ProcessBuilder.Redirect.to(dump.toFile()), "Thread.print");
            }
            try (InputStream in = Files.newInputStream(dump)) {
                return new String(in.readNBytes(MOST_BYTES), UTF_8);
            }
        } catch (IOException noJcmd) {
            return "There is no thread dump: " + noJcmd.getMessage() + "\n";
        } finally {
            Files.deleteIfExists(dump);
        }
    }

    private static void ask(ProcessHandle jvm, ProcessBuilder.Redirect answer, String... request)
            throws IOException, InterruptedException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), String.valueOf(jvm.pid())));
        command.addAll(List.of(request));
        Commands.runWithin(Commands.of(command).redirectOutput(answer), TIME_LIMIT);
    }
}
