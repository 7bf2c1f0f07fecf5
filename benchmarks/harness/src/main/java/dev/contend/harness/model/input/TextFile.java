package dev.contend.harness.model.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Where the bytes of a user's file or pipe become text, whatever their encoding. */
public final class TextFile {
    private TextFile() {}

    public static BufferedReader open(Path file, int mostMegabytes) throws IOException {
        return ReaderFactory.createBufferedReader(bytes(file, mostMegabytes), UTF_8);
    }

    private static byte[] bytes(Path file, int mostMegabytes) throws IOException {
        int limit = mostMegabytes << 20;
        if (Files.size(file) <= limit) {
            if (Files.isRegularFile(file)) {
                // Unlike a stream, this needs no second copy.
                return Files.readAllBytes(file);
            }
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(limit);
                if (in.read() < 0) {
                    return bytes;
                }
            }
        }
        throw new IOException("it is larger than the limit of " + mostMegabytes + " MB");
    }
}
