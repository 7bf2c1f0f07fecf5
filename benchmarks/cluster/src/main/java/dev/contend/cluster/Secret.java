package dev.contend.cluster;

import dev.contend.harness.model.input.TextFile;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.text.Normalizer;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** The secret that hosts share, as TLS 1.3 in which both sides must prove that they have the key derived from it. */
public final class Secret {
    public static final String VARIABLE = "CONTEND_SECRET";
    public static final String FILE_VARIABLE = "CONTEND_SECRET_FILE";
    public static final String REMEDY =
            "Put the path of a file that holds it in " + FILE_VARIABLE + ", or the secret itself in " + VARIABLE + ".";

    static final String PROTOCOL = "TLSv1.3";

    /** Whoever connects sees the public key, and can try guesses against it at home. */
    private static final int FEWEST_CHARACTERS = 16;

    private static final int MOST_FILE_MEGABYTES = 1;
    private static final int UNDECODABLE = 0xFFFD;
    private static final String ADVICE = "'openssl rand -hex 32' makes a good one.";

    private final SSLContext context;

    private Secret(SSLContext context) {
        this.context = context;
    }

    /** Empty if neither variable is set. A bad setting throws {@link IllegalArgumentException}, which never quotes it. */
    public static Optional<Secret> from(Map<String, String> environment) {
        String text = environment.getOrDefault(VARIABLE, "");
        String file = environment.getOrDefault(FILE_VARIABLE, "");
        if (!text.isEmpty() && !file.isEmpty()) {
            throw new IllegalArgumentException("Both " + VARIABLE + " and " + FILE_VARIABLE + " are set. Keep one.");
        }
        if (text.isEmpty() && file.isEmpty()) {
            return Optional.empty();
        }
        String secret = file.isEmpty() ? usable(text, VARIABLE) : usable(read(file), FILE_VARIABLE);
        try {
            return Optional.of(new Secret(contextOf(DerivedKey.of(secret))));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This JDK lacks TLS 1.3 or Ed25519", e);
        }
    }

    /** The same on every host, whatever its editor did to line ends, spaces and accents. */
    private static String usable(String text, String variable) {
        String secret = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replaceAll("\\s+", " ")
                .strip();
        // All bytes that could not be decoded have become this one character, so little of the secret may be left.
        if (secret.indexOf(UNDECODABLE) >= 0) {
            throw new IllegalArgumentException(variable + ": the secret has bytes that are not text. " + ADVICE);
        }
        if (secret.length() < FEWEST_CHARACTERS) {
            throw new IllegalArgumentException(
                    variable + ": the secret needs " + FEWEST_CHARACTERS + " characters or more. " + ADVICE);
        }
        return secret;
    }

    /** The path stays out of the message, since it may be the secret in the wrong variable. */
    private static String read(String file) {
        try {
            return TextFile.open(Path.of(file), MOST_FILE_MEGABYTES).readAllAsString();
        } catch (IOException | IllegalArgumentException _) {
            throw new IllegalArgumentException(
                    FILE_VARIABLE + " does not name a readable file of up to " + MOST_FILE_MEGABYTES + " MB.");
        }
    }

    private static SSLContext contextOf(KeyStore.PrivateKeyEntry key) throws GeneralSecurityException, IOException {
        KeyStore store = storeOf(key);
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance(PROTOCOL);
        context.init(keyManagers(store), trust.getTrustManagers(), null);
        return context;
    }

    /** It lives only in memory, so it needs no password. */
    static KeyStore storeOf(KeyStore.PrivateKeyEntry key) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("shared", key.getPrivateKey(), new char[0], key.getCertificateChain());
        return store;
    }

    static KeyManager[] keyManagers(KeyStore store) throws GeneralSecurityException {
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        return keys.getKeyManagers();
    }

    SSLContext context() {
        return context;
    }

    /** Shakes hands over a connected socket. */
    Socket secure(Socket socket, boolean asClient) throws IOException {
        var secured = (SSLSocket) context.getSocketFactory()
                .createSocket(socket, socket.getInetAddress().getHostAddress(), socket.getPort(), true);
        secured.setUseClientMode(asClient);
        secured.setNeedClientAuth(true);
        secured.setEnabledProtocols(new String[] {PROTOCOL});
        secured.startHandshake();
        return secured;
    }
}
