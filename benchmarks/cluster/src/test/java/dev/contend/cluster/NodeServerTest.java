package dev.contend.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.cluster.GroupMember.MemberAddress;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jgroups.Version;
import org.jgroups.stack.IpAddress;
import org.jgroups.util.ByteArrayDataOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class NodeServerTest {
    private static final String TEXT = "correct horse battery staple";

    private static Optional<Secret> secret(String text) {
        return Secret.from(Map.of(Secret.VARIABLE, text));
    }

    /** Founds a group, and returns where its member listens. */
    private static InetSocketAddress found(NodeSocket nodeSocket) throws IOException {
        nodeSocket.send(NodeRequest.class, new NodeRequest.Join(1, 1, 1, List.of()));
        nodeSocket.flush();
        return ((NodeReply.Joined) nodeSocket.receive(NodeReply.class))
                .endpoint()
                .socketAddress();
    }

    private static byte[] greetingOfJGroups() throws IOException {
        var out = new ByteArrayDataOutputStream(64);
        var from = new IpAddress(Nodes.LOOPBACK, 1);
        out.write("bela".getBytes(UTF_8));
        out.writeShort(Version.version);
        out.writeShort(from.serializedSize());
        from.writeTo(out);
        return Arrays.copyOf(out.buffer(), out.position());
    }

    /** Sends the bytes, and says whether the other side then hangs up. */
    private static boolean isDropped(Socket socket, int millis, byte[] bytes, int... numbers) {
        try (socket) {
            socket.setSoTimeout(millis);
            var out = new DataOutputStream(socket.getOutputStream());
            out.write(bytes);
            for (int number : numbers) {
                out.writeInt(number);
            }
            socket.getInputStream().readAllBytes();
            return true;
        } catch (IOException e) {
            return !(e instanceof SocketTimeoutException);
        }
    }

    private static boolean isDropped(InetSocketAddress port, byte[] bytes, int... numbers) throws IOException {
        return isDropped(new Socket(port.getAddress(), port.getPort()), 20_000, bytes, numbers);
    }

    @Test
    void garbageAndOversizedFramesAreDroppedOnBothPorts() throws IOException, InterruptedException {
        byte[] noise = new byte[4096];
        new SplittableRandom(1).nextBytes(noise);
        try (var nodes = new Nodes(2);
                var running = nodes.cluster();
                var nodeSocket = NodeSocket.connect(nodes.servers.getFirst().address(), Optional.empty())) {
            InetSocketAddress own = nodes.servers.getFirst().address();
            InetSocketAddress members = found(nodeSocket);
            byte[] greeting = "Cntd".getBytes(UTF_8);

            assertThat(isDropped(own, noise)).isTrue();
            assertThat(isDropped(members, noise)).isTrue();
            for (int length : List.of(RecordCodec.MOST_BYTES + 1, Integer.MAX_VALUE, -2)) {
                assertThat(isDropped(own, greeting, WireTypes.FINGERPRINT, length))
                        .isTrue();
                assertThat(isDropped(members, greetingOfJGroups(), length)).isTrue();
            }
            assertThat(isDropped(own, greeting, WireTypes.FINGERPRINT, 4, -1)).isTrue();

            assertThat(Nodes.enter(running, 2)).isEqualTo(24);
            try (var next = nodes.cluster()) {
                assertThat(Nodes.enter(next, 2)).isEqualTo(24);
            }
        }
    }

    @Test
    void onlyThoseWithTheSecretAreServed(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("secret"), "\ufeff" + TEXT + "\r\n");
        var fromFile = Secret.from(Map.of(Secret.FILE_VARIABLE, file.toString()));
        var right = secret(TEXT);
        try (var nodes = new Nodes(2, fromFile, NodeServer.builtInAnd(List.of()));
                var nodeSocket = NodeSocket.connect(nodes.servers.getFirst().address(), right)) {
            for (var other : List.of(secret(TEXT + "s"), Optional.<Secret>empty())) {
                assertThatThrownBy(() -> JGroupsCluster.on(nodes.hosts(), other, Nodes.SILENCE))
                        .hasMessageContainingAll("node 1 (", "the same secret");
            }

            InetSocketAddress members = found(nodeSocket);
            int own = nodes.servers.getFirst().address().getPort();
            byte[] greeting = "Cntd".getBytes(UTF_8);
            var with = credulous(keysOf(TEXT));
            for (var without : List.of(credulous(), credulous(keysOf(TEXT + "s")))) {
                assertThat(isDropped(
                                without.createSocket(Nodes.LOOPBACK, own), 20_000, greeting, WireTypes.FINGERPRINT))
                        .isTrue();
                assertThat(isDropped(
                                without.createSocket(Nodes.LOOPBACK, members.getPort()), 20_000, greetingOfJGroups()))
                        .isTrue();
            }
            assertThat(isDropped(members, greetingOfJGroups())).isTrue();
            assertThat(isDropped(with.createSocket(Nodes.LOOPBACK, own), 300, greeting, WireTypes.FINGERPRINT))
                    .isFalse();
            assertThat(isDropped(with.createSocket(Nodes.LOOPBACK, members.getPort()), 300, greetingOfJGroups()))
                    .isFalse();

            try (var cluster = JGroupsCluster.on(nodes.hosts(), right, Nodes.SILENCE)) {
                assertThat(Nodes.enter(cluster, 2)).isEqualTo(24);
            }
        }
    }

    private static KeyManager[] keysOf(String secret) throws GeneralSecurityException, IOException {
        return Secret.keyManagers(Secret.storeOf(DerivedKey.of(secret)));
    }

    /** A client that believes any server, so that only the node's own check can turn it away. */
    private static SSLSocketFactory credulous(KeyManager... keys) throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance(Secret.PROTOCOL);
        context.init(keys, new TrustManager[] {new Credulous()}, null);
        return context.getSocketFactory();
    }

    private static final class Credulous implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }

    @Test
    void aBadSecretIsRefusedWithoutBeingQuoted() {
        assertThatThrownBy(() -> secret("hunter2"))
                .hasMessageContaining("16 characters")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> Secret.from(Map.of(Secret.FILE_VARIABLE, TEXT)))
                .hasMessage("CONTEND_SECRET_FILE does not name a readable file of up to 1 MB.");
    }

    @Test
    void bytesThatAreNotTextAreRefusedSinceTheyWouldAllGiveOneKey(@TempDir Path folder) throws IOException {
        byte[] bytes = new byte[32];
        Arrays.fill(bytes, (byte) 0x81);
        Path file = Files.write(folder.resolve("secret"), bytes);

        assertThatThrownBy(() -> Secret.from(Map.of(Secret.FILE_VARIABLE, file.toString())))
                .hasMessageContaining("not text");
    }

    @Test
    void lineEndsAndTheSpellingOfAccentsDoNotChangeASecret() throws IOException {
        try (var nodes = new Nodes(1, secret("the first line\nand a caf\u00e9\n"), Map.of())) {
            assertThatCode(() -> NodeSocket.connect(
                                    nodes.servers.getFirst().address(), secret("the first line \r\nand a cafe\u0301"))
                            .close())
                    .doesNotThrowAnyException();
        }
    }

    /** Hosts may have different JDKs. The expected key is from Python's PBKDF2 and OpenSSL's Ed25519. */
    @Test
    void theKeyIsTheOneThatOtherImplementationsDerive() throws Exception {
        assertThat(HexFormat.of()
                        .formatHex(DerivedKey.of(TEXT)
                                .getCertificate()
                                .getPublicKey()
                                .getEncoded()))
                .endsWith("5c57ecc9963ecef810b860cb4e1c1189d781d382602621e1637cd46fa3ade521");
    }

    @Test
    void anyAddressButLoopbackIsRefusedWithoutASecretBeforeItIsUsed() throws IOException {
        // An address reserved for documentation, which is only compared.
        var elsewhere = InetAddress.ofLiteral("192.0.2.1");
        assertThatThrownBy(() -> new NodeServer(elsewhere, 0, Optional.empty(), List.of()))
                .hasMessageContaining("needs a shared secret");
        try (var server = new NodeServer(Nodes.LOOPBACK, 0, Optional.empty(), List.of())) {
            assertThatThrownBy(() -> server.requireAllowed(new MemberAddress(elsewhere.getHostAddress(), 1)))
                    .isInstanceOf(ClusterException.class);
            assertThatThrownBy(() -> server.algorithm("java.lang.Runtime")).hasMessageContaining("only the built-in");
        }
    }
}
