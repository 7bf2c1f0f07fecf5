package dev.contend.ipc;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A {@link SharedFile} just opened, with the lock that keeps all others from coming, going or deleting it. */
record EntryLock(FileChannel file, FileLock lock) implements Closeable {
    /** Returns null if the file was deleted first, or if the gate is taken and the caller will not wait. */
    static @Nullable EntryLock pass(Path path, boolean wait) throws IOException {
        FileChannel file = null;
        EntryLock gate = null;
        try {
            Object identity = identity(path);
            file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
            FileLock lock = wait ? lock(file) : file.tryLock(0, 1, false);
            if (lock != null && identity.equals(identity(path))) {
                gate = new EntryLock(file, lock);
            }
            return gate;
        } catch (NoSuchFileException _) {
            return null;
        } finally {
            if (gate == null && file != null) {
                file.close();
            }
        }
    }

    static FileLock lock(FileChannel file) throws IOException {
        return file.lock(0, 1, false);
    }

    private static Object identity(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
