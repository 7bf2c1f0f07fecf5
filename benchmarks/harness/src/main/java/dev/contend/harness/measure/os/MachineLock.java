package dev.contend.harness.measure.os;

import dev.contend.harness.model.input.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** Keeps two runs from sharing the machine unawares. The system releases it however its holder ends. */
public final class MachineLock implements Closeable {
    private final FileChannel channel;

    private MachineLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Takes the lock, telling {@code onWait} first if another run has it. */
    public static MachineLock acquire(Consumer<String> onWait) {
        // Not java.io.tmpdir where there is a /tmp: on macOS each user has their own.
        Path folder = Path.of(Libc.LINUX || Libc.MAC ? "/tmp" : System.getProperty("java.io.tmpdir"));
        String chosen = System.getenv("CONTEND_LOCK");
        Path file = chosen == null ? folder.resolve("contend.lock") : Path.of(chosen);
        try {
            createForEveryone(file);
            // Without CREATE, which Linux refuses for another user's file in a sticky folder.
            FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                onWait.accept("Another run is measuring on this machine. Waiting for it to end.");
                channel.lock();
            }
            return new MachineLock(channel);
        } catch (IOException e) {
            throw InputException.of("Cannot lock " + file, e, "Set CONTEND_LOCK to a file that you may write.");
        }
    }

    private static void createForEveryone(Path file) throws IOException {
        if (file.toFile().createNewFile()) {
            file.toFile().setWritable(true, false);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
