package dev.contend.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.time.Instant;
import java.util.Date;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509v1CertificateBuilder;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Turns a secret into an Ed25519 key and a self-signed certificate, which are the same bytes on every host. */
final class DerivedKey {
    private static final String ALGORITHM = "Ed25519";
    private static final byte[] SALT = "dev.contend.cluster".getBytes(US_ASCII);

    /** Every fork pays for these, so the secret's own length must do most of the work. */
    private static final int ROUNDS = 20_000;

    private DerivedKey() {}

    static KeyStore.PrivateKeyEntry of(String secret) throws GeneralSecurityException, IOException {
        byte[] seed = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(secret.toCharArray(), SALT, ROUNDS, 256))
                .getEncoded();
        PrivateKey key = KeyFactory.getInstance(ALGORITHM)
                .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
        var name = X500Name.getInstance(new X500Principal("CN=contend").getEncoded());
        var certificate = new X509v1CertificateBuilder(
                name,
                BigInteger.ONE,
                Date.from(Instant.EPOCH),
                Date.from(Instant.parse("9999-12-31T23:59:59Z")),
                name,
                SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                        new Ed25519PrivateKeyParameters(seed).generatePublicKey()));
        try {
            byte[] signed = certificate
                    .build(new JcaContentSignerBuilder(ALGORITHM).build(key))
                    .getEncoded();
            return new KeyStore.PrivateKeyEntry(key, new Certificate[] {
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed))
            });
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
