package dev.contend.harness.measure.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The file that a fork appends its output to. A pipe would need a reader here, which would take a core from the fork. */
record ForkLog(Path file) {
    private static final int MOST_BYTES = 1 << 20;
    private static final int TAIL_BYTES = 16 << 10;

    String tail() throws IOException {
        return new String(end(TAIL_BYTES), UTF_8);
    }

    /** Drops the start of a long log. The fork may go on writing. */
    void trim() throws IOException {
        if (file.toFile().length() > MOST_BYTES) {
            byte[] end = end(MOST_BYTES / 2);
            Files.writeString(file, "[only the end is kept]\n");
            Files.write(file, end, StandardOpenOption.APPEND);
        }
    }

    /** When the fork has ended. */
    void close() throws IOException {
        trim();
        if (file.toFile().length() == 0) {
            Files.deleteIfExists(file);
        }
    }

    private byte[] end(int bytes) throws IOException {
        try (InputStream output = Files.newInputStream(file)) {
            output.skipNBytes(Math.max(0, Files.size(file) - bytes));
            return output.readNBytes(bytes);
        }
    }
}
