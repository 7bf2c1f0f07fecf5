package dev.contend.fiber;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Callbacks, joins and the loop on real files and loopback sockets. */
@Timeout(30)
class AsynchronousIoTest {
    private static final String TEXT = "The quick brown fox jumps over the lazy dog";

    @TempDir
    Path folder;

    private AsynchronousFileChannel openText() throws IOException {
        return AsynchronousFileChannel.open(Files.writeString(folder.resolve("text"), TEXT));
    }

    private static AsynchronousServerSocketChannel listen() throws IOException {
        return AsynchronousServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** Reads each byte of the text by itself, all at once. */
    private static Callback<List<Integer>> scatter(AsynchronousFileChannel file, byte[] into) {
        List<Callback<Integer>> reads = new ArrayList<>();
        for (int at = 0; at < into.length; at++) {
            Callback<Integer> read = Callback.create();
            file.read(ByteBuffer.wrap(into, at, 1), at, null, read);
            reads.add(read);
        }
        return Join.all(reads);
    }

    @Test
    void theLoopGetsAFileWhenAllItsPartsHaveArrived() throws Exception {
        byte[] bytes = new byte[TEXT.length()];
        List<String> seen = new ArrayList<>();
        try (var file = openText();
                var loop = EventLoop.start()) {
            loop.when(scatter(file, bytes), _ -> seen.add(new String(bytes, UTF_8)));
        }

        assertThat(seen).containsExactly(TEXT);
    }

    @ParameterizedTest
    @MethodSource(CallbackTest.SCHEDULERS)
    void aFiberReadsAFileAndGetsItsFailures(Scheduler scheduler) throws Exception {
        byte[] bytes = new byte[TEXT.length()];
        FiberGroup.run(scheduler, () -> {
            var file = openText();
            try (file) {
                assertThat(scatter(file, bytes).await()).containsOnly(1);
            }
            assertThatThrownBy(scatter(file, bytes)::await).hasCauseInstanceOf(ClosedChannelException.class);
        });

        assertThat(new String(bytes, UTF_8)).isEqualTo(TEXT);
    }

    /** If a wait held up the group, neither end could ever answer the other. */
    @ParameterizedTest
    @MethodSource(CallbackTest.SCHEDULERS)
    void fibersOfOneGroupAreBothEndsOfTheirConnections(Scheduler scheduler) throws Exception {
        List<String> echoes = new ArrayList<>();
        try (var server = listen()) {
            FiberGroup.run(scheduler, () -> {
                for (int client : List.of(0, 1, 2)) {
                    Fiber.start(() -> {
                        String echo = call(server, client + TEXT);
                        echoes.add(echo);
                    });
                    AsynchronousSocketChannel peer = Callback.await(done -> server.accept(null, done));
                    Fiber.start(() -> {
                        try (peer) {
                            send(peer, receive(peer));
                        }
                    });
                }
            });
        }

        assertThat(echoes).containsExactlyInAnyOrder(0 + TEXT, 1 + TEXT, 2 + TEXT);
    }

    private static String call(AsynchronousServerSocketChannel server, String text) throws Exception {
        var address = server.getLocalAddress();
        try (var socket = AsynchronousSocketChannel.open()) {
            Callback.<Void>await(done -> socket.connect(address, null, done));
            send(socket, text);
            return receive(socket);
        }
    }

    private static void send(AsynchronousSocketChannel socket, String text) throws Exception {
        ByteBuffer bytes = UTF_8.encode(text);
        while (bytes.hasRemaining()) {
            Callback.<Integer>await(done -> socket.write(bytes, null, done));
        }
        socket.shutdownOutput();
    }

    private static String receive(AsynchronousSocketChannel socket) throws InterruptedException {
        ByteBuffer bytes = ByteBuffer.allocate(256);
        int count = 0;
        while (count >= 0) {
            count = Callback.await(done -> socket.read(bytes, null, done));
        }
        return UTF_8.decode(bytes.flip()).toString();
    }

    @Test
    void closingAChannelReleasesTheLoopThatWaitsForIt() throws Exception {
        List<Object> seen = new ArrayList<>();
        try (var loop = EventLoop.start();
                var server = listen()) {
            Callback<AsynchronousSocketChannel> nobody = Callback.create();
            server.accept(null, nobody);
            loop.when(nobody, seen::add, seen::add);
            assertThat(loop.tryClose(Duration.ofMillis(2))).isFalse();
        }

        assertThat(seen).singleElement().isInstanceOf(AsynchronousCloseException.class);
    }
}
