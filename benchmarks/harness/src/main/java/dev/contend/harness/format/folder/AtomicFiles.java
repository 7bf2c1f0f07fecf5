package dev.contend.harness.format.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes files so that a reader, or a crash, finds the old content or the new and never a part. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public interface Content<T> {
        void writeTo(T out) throws IOException;
    }

    public static void write(Path file, Content<OutputStream> content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        content.writeTo(bytes);
        // A name for each writer: a run, its stop and a report may all write into one folder at once.
        Path partial = Files.createDirectories(file.toAbsolutePath().getParent())
                .resolve("." + ProcessHandle.current().pid() + "-"
                        + Thread.currentThread().threadId() + ".partial");
        try (var channel = FileChannel.open(
                partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            bytes.writeTo(Channels.newOutputStream(channel));
            // Otherwise a power cut can keep the new name and lose the content.
            channel.force(false);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            // The system's error names no file, or the temporary one.
            var named = new FileSystemException(
                    file.toString(), null, e instanceof FileSystemException known ? known.getReason() : e.getMessage());
            named.initCause(e);
            throw e instanceof AccessDeniedException ? e : named;
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void writeText(Path file, Content<Writer> content) throws IOException {
        write(file, bytes -> {
            try (var text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                content.writeTo(text);
            }
        });
    }
}
