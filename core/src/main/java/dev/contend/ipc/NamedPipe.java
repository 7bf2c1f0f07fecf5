package dev.contend.ipc;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A named pipe. Both ends open it for reading and writing, so that opening never blocks and the bytes outlive their
 * writer. Unlike a file channel, a {@link RandomAccessFile} survives an interrupt.
 */
final class NamedPipe implements CountedWire.Lane {
    private static final int USUAL_PIPE_BYTES = 1 << 16;

    /** The kernel fills a pipe page by page, and may leave every second one nearly empty. */
    private static final int SAFE_IN_A_USUAL_PIPE = 24 << 10;

    /** Other systems have smaller pipes, and so has Linux for a user who has very many. */
    private static final int SAFE_IN_ANY_PIPE = 4 << 10;

    private static final Duration TIME_TO_FILL = Duration.ofMillis(200);

    private final RandomAccessFile pipe;
    private final byte[] staging = new byte[SAFE_IN_A_USUAL_PIPE];
    private int capacity = SAFE_IN_A_USUAL_PIPE;

    NamedPipe(Path path) throws IOException {
        pipe = new RandomAccessFile(path.toFile(), "rw");
    }

    static void create(Path first, Path second) throws IOException, InterruptedException {
        Process mkfifo = new ProcessBuilder("mkfifo", "-m", "600", first.toString(), second.toString())
                .redirectErrorStream(true)
                .start();
        try (InputStream output = mkfifo.getInputStream()) {
            String complaint = new String(output.readAllBytes(), StandardCharsets.UTF_8);
            if (mkfifo.waitFor() != 0) {
                throw new IOException("Could not make the pipes: " + complaint.strip());
            }
        }
    }

    /** Finds how much can be written without blocking, by trying. Only the writer may call this, before any use. */
    void measure() throws IOException, InterruptedException {
        Thread filler = Io.daemon("contend-ipc-pipe", () -> {
            try {
                pipe.write(new byte[USUAL_PIPE_BYTES]);
            } catch (IOException _) {
                // Only if the pipe was closed, and then the read below fails too.
            }
        });
        capacity = filler.join(TIME_TO_FILL) ? SAFE_IN_A_USUAL_PIPE : SAFE_IN_ANY_PIPE;
        pipe.readFully(new byte[USUAL_PIPE_BYTES]);
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public synchronized void put(long position, ByteBuffer from, int bytes) throws IOException {
        from.get(staging, 0, bytes);
        pipe.write(staging, 0, bytes);
    }

    @Override
    public synchronized void take(long position, ByteBuffer into, int bytes) throws IOException {
        pipe.readFully(staging, 0, bytes);
        into.put(staging, 0, bytes);
    }

    /** Synchronised, or a transfer that is just starting could meet another file under the same descriptor. */
    @Override
    public synchronized void close() throws IOException {
        pipe.close();
    }
}
