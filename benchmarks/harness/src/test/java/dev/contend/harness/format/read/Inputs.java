package dev.contend.harness.format.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads text as a file that has no telling name. */
final class Inputs {
    private Inputs() {}

    static Source read(String text) {
        return read(text.getBytes(UTF_8));
    }

    static Source read(byte[] bytes) {
        try {
            Path file = Files.createTempFile("input", "");
            try {
                return Sources.read(Files.write(file, bytes));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Result first(String text) {
        return read(text).results().getFirst();
    }

    static Metric primary(String text) {
        return first(text).primary().orElseThrow();
    }
}
