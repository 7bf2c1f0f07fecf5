package dev.contend.harness.measure.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Starts other programs. Arguments go to them as they are, and no shell sees them. */
public final class Commands {
    private Commands() {}

    /** How a program ended, and what it printed. */
    public record Reply(boolean succeeded, String output) {}

    /** A program whose errors go where its output does. */
    public static ProcessBuilder of(List<String> command) {
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** The same, with both added to a file. */
    public static ProcessBuilder logged(List<String> command, Path log) {
        return of(command).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    /** Starts it with nothing to read, so that it cannot wait for input. */
    public static Process start(ProcessBuilder command) throws IOException {
        Process process = command.start();
        process.getOutputStream().close();
        return process;
    }

    public static Reply ask(ProcessBuilder command) throws IOException {
        Process process = start(command);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        return new Reply(process.onExit().join().exitValue() == 0, output);
    }

    /** Returns whether it succeeded in time. It does not outlive the call. */
    public static boolean runWithin(ProcessBuilder command, Duration limit) throws IOException, InterruptedException {
        Process process = start(command);
        try {
            return process.waitFor(limit) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    /** What it printed, less its errors; nothing if it is missing or failed. */
    public static Optional<String> output(String... command) {
        return askIfThere(
                        of(List.of(command)).redirectErrorStream(false).redirectError(ProcessBuilder.Redirect.DISCARD))
                .filter(Reply::succeeded)
                .map(Reply::output);
    }

    /** What it printed if it failed; else empty text. */
    public static String errors(String... command) {
        return askIfThere(of(List.of(command)))
                .filter(answer -> !answer.succeeded)
                .map(Reply::output)
                .orElse("");
    }

    private static Optional<Reply> askIfThere(ProcessBuilder command) {
        try {
            return Optional.of(ask(command));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
