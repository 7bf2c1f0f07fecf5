package dev.contend.ipc;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * The one folder that holds all of a user's sockets, pipes and mapped files, and that nobody else may enter. It stays
 * when it is empty: once removed, another user could put another in its place between a check and a use.
 */
final class IpcDirectory {
    /** The system property that names the folder's parent. */
    static final String PROPERTY = "contend.ipc.dir";

    private static @Nullable Path checked;

    private IpcDirectory() {}

    static synchronized Path path() throws IOException {
        if (checked == null || !Files.exists(checked)) {
            checked = within(parent());
        }
        return checked;
    }

    /** In memory if possible, so that mapped pages are never written to a disk. */
    private static Path parent() {
        String chosen = System.getProperty(PROPERTY);
        if (chosen != null) {
            return Path.of(chosen).toAbsolutePath();
        }
        Path memory = Path.of("/dev/shm");
        return Files.isWritable(memory)
                ? memory
                : Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }

    static Path within(Path parent) throws IOException {
        if (!FileSystems.getDefault().supportedFileAttributeViews().contains("unix")) {
            throw new UnsupportedOperationException("Operating-system processes need a POSIX system");
        }
        if (!Files.isDirectory(parent) || !Files.isWritable(parent)) {
            throw new IOException(
                    parent + " is not a folder that this user can write to. Choose another with -D" + PROPERTY);
        }
        // A user need not have a name, and the JDK tells the number only as a file's owner.
        Path probe = Files.createTempFile(parent, "contend-ipc", null);
        Object user = owner(probe);
        Files.delete(probe);

        Path folder = parent.resolve("contend-ipc-" + user);
        var onlyOwner = PosixFilePermissions.fromString("rwx------");
        try {
            return Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(onlyOwner));
        } catch (FileAlreadyExistsException e) {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    && owner(folder).equals(user)
                    && Files.getPosixFilePermissions(folder).equals(onlyOwner)) {
                return folder;
            }
            throw new IOException(
                    folder + " is not a folder private to this user. Remove it, or choose another place with -D"
                            + PROPERTY,
                    e);
        }
    }

    static Path createFile(Path file) throws IOException {
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    private static Object owner(Path file) throws IOException {
        return Files.getAttribute(file, "unix:uid", LinkOption.NOFOLLOW_LINKS);
    }
}
