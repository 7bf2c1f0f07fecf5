package dev.contend.harness.format.write;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Digests without the checked exception that cannot happen. */
public final class Digests {
    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
