package dev.contend.ipc;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file in the {@link IpcDirectory} that lasts while some process uses it, with its companions, whose names add {@code +}
 * and a word.
 *
 * <p>The kernel's locks on the file's bytes say who is there, and it drops them when a process dies. Every user shares
 * the lock PRESENCE, so whoever gets that alone may set the file up or sweep it away. Users also share STAYING until
 * their JVM begins to exit, and the last to give that up deletes the file: of several that exit together, none would
 * ever be alone. The {@link EntryLock} is byte 0.
 * POSIX drops all of a process's locks on a file when any descriptor of it is closed, so a JVM opens each file once.
 */
final class SharedFile {

    private static final long PRESENCE = 1;
    private static final long STAYING = 2;
    private static final long FIRST_FREE_LOCK = 3;

    /** Holds the size that the first user chose, and whether the file is deleted. */
    private static final int HEADER_BYTES = Long.BYTES;

    private static final int DELETED_AT = Integer.BYTES;

    /** Short enough for any file system, and clear of its separators. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.-]{1,100}");

    /** Its monitor guards all coming and going in this JVM. */
    private static final Map<Path, SharedFile> OPEN = new HashMap<>();

    private static boolean used;

    private final Path path;
    private final FileChannel file;
    private final Arena mapping;
    private final ByteBuffer memory;
    private final FileLock staying;
    private int handles;

    private SharedFile(Path path, FileChannel file, Arena mapping, int size, int bytes) throws IOException {
        this.path = path;
        this.mapping = mapping;
        this.file = file;
        FileLock alone = file.tryLock(PRESENCE, 1, false);
        if (alone != null) {
            try {
                Io.fillWithZeros(file.truncate(0), (long) HEADER_BYTES + bytes);
            } catch (IOException e) {
                delete(path);
                throw e;
            }
            alone.release();
        }
        memory = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size(), mapping)
                .asByteBuffer();
        if (alone != null) {
            memory.putInt(0, size);
        }
        checkSize(size);
        // Whoever set this died before it could delete the file.
        memory.put(DELETED_AT, (byte) 0);
        file.lock(PRESENCE, 1, true);
        staying = file.lock(STAYING, 1, true);
    }

    /**
     * Opens a file, with so many bytes of zeros if nobody else has it open. Each call needs one {@link #close}.
     *
     * @param size a number that all users must agree on
     */
    static SharedFile open(String name, String kind, int size, int bytes) {
        if (!NAME.matcher(Objects.requireNonNull(name, "The name is null")).matches()) {
            throw new IllegalArgumentException(
                    "A name has 1 to 100 of A-Z, a-z, 0-9, '_', '.' and '-', unlike \"" + name + "\"");
        }
        return Io.shielded(() -> {
            synchronized (OPEN) {
                prepare();
                Path path = IpcDirectory.path().resolve(name + "." + kind);
                SharedFile shared = OPEN.get(path);
                while (shared == null) {
                    shared = tryEnter(path, size, bytes);
                }
                shared.checkSize(size);
                shared.handles++;
                OPEN.put(path, shared);
                return shared;
            }
        });
    }

    private static void prepare() throws IOException {
        if (!used) {
            sweepFolder();
            used = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(SharedFile::leaveAll, "contend-ipc-exit"));
            } catch (IllegalStateException _) {
                // The JVM is exiting already.
            }
        }
    }

    /** Returns null if the last user deleted the file meanwhile. */
    @SuppressWarnings("MustBeClosedChecker") // The last handle closes the mapping.
    private static @Nullable SharedFile tryEnter(Path path, int size, int bytes) throws IOException {
        try {
            IpcDirectory.createFile(path);
        } catch (FileAlreadyExistsException _) {
            // The locks will tell whether it is in use.
        }
        EntryLock gate = EntryLock.pass(path, true);
        if (gate == null) {
            return null;
        }
        Arena mapping = Arena.ofShared();
        try {
            var shared = new SharedFile(path, gate.file(), mapping, size, bytes);
            gate.lock().release();
            return shared;
        } catch (IOException | RuntimeException e) {
            mapping.close();
            gate.close();
            throw e;
        }
    }

    private void checkSize(int size) {
        if (memory.getInt(0) != size) {
            throw new IllegalArgumentException(
                    path.getFileName() + " is in use with a size of " + memory.getInt(0) + ", not " + size);
        }
    }

    Path path() {
        return path;
    }

    static Path companion(Path path, String word) {
        return path.resolveSibling(path.getFileName() + "+" + word);
    }

    /** After the last {@link #close} it is unmapped, and an access throws {@link IllegalStateException}. */
    ByteBuffer memory() {
        return memory.slice(HEADER_BYTES, memory.capacity() - HEADER_BYTES);
    }

    /** Takes one of the user's locks, numbered from 0, unless this or another process holds it. */
    @Nullable
    FileLock tryLock(int number) {
        try {
            return file.tryLock(FIRST_FREE_LOCK + number, 1, false);
        } catch (OverlappingFileLockException _) {
            return null;
        } catch (IOException e) {
            throw Io.unchecked(e);
        }
    }

    static void unlock(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            throw Io.unchecked(e);
        }
    }

    /** Whether the JVM is exiting and somebody has deleted the file, whose locks then keep no newcomer out. */
    boolean isDeleted() {
        return memory.get(DELETED_AT) != 0;
    }

    void close() {
        Io.shielded(() -> {
            synchronized (OPEN) {
                if (--handles == 0) {
                    OPEN.remove(path);
                    try (file;
                            mapping) {
                        EntryLock.lock(file);
                        leave();
                    }
                }
                return true;
            }
        });
    }

    /** Deletes the file unless somebody else stays. The caller holds the gate. */
    private void leave() throws IOException {
        staying.release();
        // Up to the end, so that no permit is held either.
        try (FileLock last = file.tryLock(STAYING, 0, false)) {
            if (last != null && !isDeleted()) {
                memory.put(DELETED_AT, (byte) 1);
                delete(path);
            }
        } catch (OverlappingFileLockException _) {
            // A thread of this exiting JVM holds a permit, which must count until the very end.
        }
    }

    /** For a JVM that is about to end. */
    static void leaveAll() {
        synchronized (OPEN) {
            for (SharedFile shared : OPEN.values()) {
                try (var _ = EntryLock.lock(shared.file)) {
                    shared.leave();
                } catch (IOException _) {
                    // The next sweep will have it.
                }
            }
        }
    }

    /** Deletes the files whose users have all died. */
    static void sweep() {
        Io.shielded(() -> {
            synchronized (OPEN) {
                sweepFolder();
                return true;
            }
        });
    }

    private static void sweepFolder() throws IOException {
        try (var files = Files.newDirectoryStream(IpcDirectory.path())) {
            for (Path path : files) {
                String name = path.getFileName().toString();
                if (name.contains("+")) {
                    if (Files.notExists(path.resolveSibling(name.substring(0, name.indexOf('+'))))) {
                        Files.deleteIfExists(path);
                    }
                } else if (!OPEN.containsKey(path) && Files.isRegularFile(path)) {
                    deleteIfUnused(path);
                }
            }
        }
    }

    private static void deleteIfUnused(Path path) throws IOException {
        try (EntryLock gate = EntryLock.pass(path, false)) {
            if (gate != null && gate.file().tryLock(PRESENCE, 1, false) != null) {
                delete(path);
            }
        }
    }

    private static void delete(Path path) throws IOException {
        try (var companions = Files.newDirectoryStream(IpcDirectory.path(), path.getFileName() + "+*")) {
            for (Path companion : companions) {
                Files.deleteIfExists(companion);
            }
        }
        Files.deleteIfExists(path);
    }
}
