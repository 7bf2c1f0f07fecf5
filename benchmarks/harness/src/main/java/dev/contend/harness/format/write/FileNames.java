package dev.contend.harness.format.write;

import dev.contend.harness.model.ResultKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Names for the files that belong to one result or case. */
public final class FileNames {
    /** Leaves room for a folder, a prefix and an ending within the 260 characters of a Windows path. */
    private static final int READABLE_LENGTH = 100;

    /** Ten thousand keys that read alike still collide less than once in a million runs. */
    private static final int HASH_BYTES = 6;

    private FileNames() {}

    /**
     * A name without an ending, of ASCII letters, digits, hyphens and underscores, such as {@code
     * Maps-get_size-10_2t_1c_5f0c3a9e1b77}. The last part is a hash of the whole key, which tells apart keys that differ
     * only in letter case or in what the readable part leaves out.
     */
    public static String of(ResultKey key) {
        // Without outer classes: stored run folders are read by these names.
        String full = key.benchmark();
        var parts =
                new ArrayList<>(List.of(slug(full.substring(full.lastIndexOf('.', full.lastIndexOf('.') - 1) + 1))));
        key.params().forEach((name, value) -> parts.add(slug(name + "-" + value)));
        if (key.threads() != null) {
            parts.add(key.threads() + "t");
        }
        if (key.cores() != null) {
            parts.add(key.cores() + "c");
        }
        String readable = String.join("_", parts);
        return readable.substring(0, Math.min(readable.length(), READABLE_LENGTH)) + "_" + hash(key);
    }

    private static String slug(String text) {
        return text.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
    }

    private static String hash(ResultKey key) {
        var fields = new ArrayList<>(List.of(
                key.benchmark(), key.mode().shortName(), String.valueOf(key.threads()), String.valueOf(key.cores())));
        key.params().forEach((name, value) -> fields.addAll(List.of(name, value)));
        var digest = Digests.sha256();
        for (String field : fields) {
            // The length keeps fields apart, and raw chars keep what an encoder would replace.
            var bytes = ByteBuffer.allocate(Integer.BYTES + Character.BYTES * field.length());
            bytes.putInt(field.length()).asCharBuffer().put(field);
            digest.update(bytes.rewind());
        }
        return HexFormat.of().formatHex(digest.digest(), 0, HASH_BYTES);
    }
}
