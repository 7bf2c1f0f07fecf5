package dev.contend.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The far end is played by hand here, to send what a real one would not. */
class BadInputTest {
    private static ByteBuffer frame(int number, String text) {
        ByteBuffer frame = ByteBuffer.allocate(100);
        Frames.put(frame, number, text.getBytes(StandardCharsets.UTF_8));
        return frame.flip();
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aBadFrameClosesTheChannelAndSaysWhy(Transport transport) throws InterruptedException {
        int huge = transport.maxBytes() + 1;
        Map<String, ByteBuffer> frames = Map.of(
                "header is corrupt",
                frame(1, "hello").put(2, (byte) 1),
                "contents are corrupt",
                frame(1, "hello").put(Frames.HEADER_BYTES, (byte) 'j'),
                huge + " bytes, and the limit is",
                frame(1, "hello").putInt(0, huge).putInt(8, Frames.check(huge, 1)));
        for (var bad : frames.entrySet()) {
            try (var channel = IpcChannel.open(transport, Codec.text())) {
                Endpoint far = Endpoint.join(channel.address());
                far.connection().wire().write(frame(0, "fine"));
                far.connection().wire().write(bad.getValue());
                assertThat(channel.receive()).isEqualTo("fine");
                assertThatThrownBy(channel::receive)
                        .cause()
                        .isInstanceOf(StreamCorruptedException.class)
                        .hasMessageContaining(bad.getKey());
                Fixtures.eventually("the peer is told", () -> far.refusal() != null);
                assertThat(far.refusal().error()).hasMessageContaining(bad.getKey());
                far.close(CloseReason.ORDERLY);
            }
        }
    }

    private static SocketChannel call(IpcChannel<?> channel) throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(channel.address() + "+line"));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    @Test
    void aStrangerWhoConnectsFirstIsTurnedAway() throws Exception {
        try (var channel = IpcChannel.open(Transport.TCP, Codec.text());
                SocketChannel talk = call(channel);
                SocketChannel peer = SocketChannel.open().bind(loopback(0))) {
            var handshake = new Handshake(talk, new WakeupSignal(), Path.of(channel.address()));
            handshake.hearTransport();
            handshake.say(peer.socket().getLocalPort());
            InetSocketAddress server = loopback(handshake.hear());
            try (SocketChannel stranger = SocketChannel.open(server)) {
                stranger.write(frame(0, "stranger"));
                peer.connect(server);
                peer.write(frame(0, "peer"));
                handshake.say(1);
                assertThat(channel.receive()).isEqualTo("peer");
            }
            handshake.undo();
        }
    }

    /** Input that the JVM left unread at its exit would reset the connection, and drop what it had sent. */
    @Test
    void aClosedTcpEndKeepsTheJvmAliveWhileInputMayCome() throws Exception {
        try (var channel = IpcChannel.open(Transport.TCP, Codec.text());
                SocketChannel talk = call(channel);
                SocketChannel peer = SocketChannel.open().bind(loopback(0))) {
            var handshake = new Handshake(talk, new WakeupSignal(), Path.of(channel.address()));
            handshake.hearTransport();
            handshake.say(peer.socket().getLocalPort());
            peer.connect(loopback(handshake.hear()));
            handshake.say(1);
            channel.send("last");
            channel.close(new IOException("done"));
            assertThat(Fixtures.keepsJvmAlive()).isTrue();
            // More than the sockets hold.
            peer.write(ByteBuffer.allocate(16 << 20));
            peer.shutdownOutput();
            Fixtures.eventually("the JVM may exit", () -> !Fixtures.keepsJvmAlive());
            handshake.undo();
        }
    }

    @Test
    void aDatagramNeedsThePeersPortAndTheSecret() throws Exception {
        try (var channel = IpcChannel.open(Transport.UDP, Codec.text());
                SocketChannel talk = call(channel);
                DatagramChannel peer = DatagramChannel.open().bind(loopback(0));
                DatagramChannel stranger = DatagramChannel.open().bind(loopback(0))) {
            var handshake = new Handshake(talk, new WakeupSignal(), Path.of(channel.address()));
            handshake.hearTransport();
            handshake.say(peer.socket().getLocalPort());
            InetSocketAddress server = loopback(handshake.hear());
            ByteBuffer secret = handshake.hear(DatagramWire.SECRET_BYTES);
            handshake.say(1);
            handshake.hear();

            stranger.connect(server).write(new ByteBuffer[] {secret.duplicate(), frame(0, "wrong port")});
            peer.connect(server)
                    .write(new ByteBuffer[] {ByteBuffer.allocate(secret.limit()), frame(0, "wrong secret")});
            for (int number : new int[] {2, 1, 3}) {
                peer.write(new ByteBuffer[] {secret.duplicate(), frame(number, "number " + number)});
            }
            assertThat(List.of(channel.receive(), channel.receive())).containsExactly("number 2", "number 3");
            assertThat(channel.lost()).isEqualTo(2);
            handshake.undo();
        }
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aPeerThatDiesWhileJoiningLeavesAnErrorAndNoFile(Transport transport) throws Exception {
        try (var channel = IpcChannel.open(transport, Codec.text())) {
            try (SocketChannel talk = call(channel)) {
                talk.read(ByteBuffer.allocate(4));
            }
            assertThatThrownBy(channel::receive).hasCauseInstanceOf(PeerDiedException.class);
            assertThat(Fixtures.ownFiles()).isEmpty();
        }
    }

    @Test
    void anElementThatCannotBeDecodedIsTheOnlyOneLost() throws InterruptedException {
        try (var near = IpcChannel.open(Transport.UNIX_SOCKET, Codec.bytes());
                var far = IpcChannel.join(near.address(), Codec.text())) {
            near.send(new byte[] {(byte) 0xff});
            near.send(new byte[] {'a'});
            assertThatThrownBy(far::receive).hasMessage("The bytes are not UTF-8");
            assertThat(far.receive()).isEqualTo("a");
            assertThatThrownBy(() -> far.send("\ud800")).hasMessageContaining("surrogate");
        }
        assertThatThrownBy(() -> Codec.longs().decode(new byte[9])).hasMessage("A long has 8 bytes, not 9");
    }

    @Test
    void anAddressMustBeAChannels() {
        assertThatThrownBy(() -> IpcChannel.join("nonsense", Codec.text()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("not the address of a channel");
    }

    @Test
    void aFolderThatOthersCanEnterOrThatIsALinkIsRefused(@TempDir Path parent) throws IOException {
        assertThatThrownBy(() -> IpcDirectory.within(parent.resolve("missing")))
                .hasMessageContaining("-Dcontend.ipc.dir");
        Path folder = IpcDirectory.within(parent);
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        Path moved = Files.move(folder, parent.resolve("moved"));
        Files.createSymbolicLink(folder, moved);
        assertThatThrownBy(() -> IpcDirectory.within(parent)).hasMessageContaining("not a folder private to this user");
        Files.delete(folder);
        Files.setPosixFilePermissions(Files.move(moved, folder), PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThatThrownBy(() -> IpcDirectory.within(parent)).hasMessageContaining("not a folder private to this user");
    }
}
