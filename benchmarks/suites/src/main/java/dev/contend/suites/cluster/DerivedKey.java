package dev.contend.suites.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.security.auth.x500.X500Principal;

/** Turns a secret into an Ed25519 key and a self-signed certificate, which are the same bytes on every host. */
final class DerivedKey {
    private static final String ALGORITHM = "Ed25519";
    private static final byte[] SALT = "dev.contend.cluster".getBytes(US_ASCII);

    /** Every fork pays for these, so the secret's own length must do most of the work. */
    private static final int ROUNDS = 20_000;

    // The JDK reads certificates but has no API to make one. These are the tags of DER, and RFC 8410's identifier.
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final byte[] ED25519 = HexFormat.of().parseHex("300506032b6570");

    /** An Ed25519 private key is just 32 random bytes, and only a generator gives its public half. */
    private static final class Chosen extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] key;

        Chosen(byte[] key) {
            this.key = key;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(key, 0, bytes, 0, bytes.length);
        }
    }

    private DerivedKey() {}

    static KeyStore.PrivateKeyEntry of(String secret) throws GeneralSecurityException {
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(secret.toCharArray(), SALT, ROUNDS, 256))
                .getEncoded();
        var generator = KeyPairGenerator.getInstance(ALGORITHM);
        generator.initialize(NamedParameterSpec.ED25519, new Chosen(key));
        KeyPair pair = generator.generateKeyPair();
        return new KeyStore.PrivateKeyEntry(pair.getPrivate(), new Certificate[] {certify(pair)});
    }

    private static Certificate certify(KeyPair pair) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=contend").getEncoded();
        byte[] forEver = der(
                SEQUENCE,
                der(UTC_TIME, "700101000000Z".getBytes(US_ASCII)),
                der(GENERALIZED_TIME, "99991231235959Z".getBytes(US_ASCII)));
        byte[] serial = der(INTEGER, new byte[] {1});
        byte[] content = der(
                SEQUENCE, serial, ED25519, name, forEver, name, pair.getPublic().getEncoded());
        var signature = Signature.getInstance(ALGORITHM);
        signature.initSign(pair.getPrivate());
        signature.update(content);
        byte[] signed = der(SEQUENCE, content, ED25519, der(BIT_STRING, new byte[] {0}, signature.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }

    /** For up to 255 bytes. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        var bytes = new ByteArrayOutputStream();
        bytes.write(tag);
        if (length > Byte.MAX_VALUE) {
            bytes.write(0x81);
        }
        bytes.write(length);
        Arrays.stream(parts).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }
}
