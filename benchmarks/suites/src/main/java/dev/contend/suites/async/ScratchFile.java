package dev.contend.suites.async;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A file to read blocks from. It loses its name as soon as it is open, so that even a killed fork leaves nothing. */
final class ScratchFile implements IoTarget {
    private static final int FILE_BYTES = 4 << 20;

    private final CloseableStack resources = new CloseableStack();
    private final Path folder;
    private final int blockBytes;

    private interface Opener<T> {
        T open(Path file, BlockReads reads) throws IOException;
    }

    ScratchFile(Path folder, int blockBytes) {
        this.folder = folder;
        this.blockBytes = blockBytes;
    }

    @Override
    public List<Blocking> blocking(int workers) throws IOException {
        return create(workers, (file, reads) -> {
            FileChannel channel = resources.add(FileChannel.open(file));
            return new Blocking(reads, () -> channel.read(reads.buffer(), reads.position()));
        });
    }

    /** The reads find the file in memory, so more threads than cores, as in the default pool, would only get in the way. */
    @Override
    public List<Asynchronous> asynchronous(int workers) throws IOException {
        ExecutorService pool = Executors.newFixedThreadPool(
                Runtime.getRuntime().availableProcessors(),
                Thread.ofPlatform().daemon().factory());
        resources.add(pool::close);
        return create(workers, (file, reads) -> {
            var channel = resources.add(AsynchronousFileChannel.open(file, Set.of(READ), pool));
            return new Asynchronous(reads, done -> channel.read(reads.buffer(), reads.position(), null, done));
        });
    }

    private <T> List<T> create(int workers, Opener<T> opener) throws IOException {
        var readers = new ArrayList<T>();
        Path file = Files.createTempFile(folder, "contend-async", null);
        FileChannel writer;
        try {
            writer = resources.add(FileChannel.open(file, WRITE));
            for (int worker = 0; worker < workers; worker++) {
                readers.add(opener.open(file, new BlockReads(FILE_BYTES, blockBytes, worker)));
            }
        } finally {
            Files.delete(file);
        }
        ByteBuffer content = WordPattern.buffer(FILE_BYTES);
        WordPattern.fill(content, 0);
        while (content.hasRemaining()) {
            writer.write(content);
        }
        return readers;
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
