package dev.contend.harness.measure.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.agent.ForkMessage;
import dev.contend.agent.HarnessSocket;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The harness's end of the link to one fork. A thread of its own does the reading, so that every wait can be timed. */
final class ForkConnection implements Closeable {
    private static final Duration TOKEN_TIME_LIMIT = Duration.ofSeconds(5);

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final String token = UUID.randomUUID().toString();
    private final BlockingQueue<ForkMessage> inbox = new LinkedBlockingQueue<>();
    private final Thread reader;
    private volatile @Nullable HarnessSocket link;

    /** Listens on loopback, and greets the fork with its job. */
    ForkConnection(ForkMessage job) throws IOException {
        reader = Thread.ofPlatform().daemon().name("contend-link").start(() -> serve(job));
    }

    /** The host and port to connect to. */
    List<String> address() {
        return List.of(server.getInetAddress().getHostAddress(), String.valueOf(server.getLocalPort()));
    }

    String token() {
        return token;
    }

    /** Drops the message if the fork is gone or never came; its supervisor finds that out from the process. */
    void send(ForkMessage message) {
        HarnessSocket connected = link;
        if (connected != null) {
            try {
                connected.send(message);
            } catch (IOException forkGone) {
                // As documented.
            }
        }
    }

    Optional<ForkMessage> poll(Duration time) throws InterruptedException {
        return Optional.ofNullable(inbox.poll(time.toNanos(), TimeUnit.NANOSECONDS));
    }

    /** What a fork that has exited said before it went. */
    Optional<ForkMessage> lastWords() throws IOException, InterruptedException {
        server.close();
        reader.join(Duration.ofSeconds(1));
        return Optional.ofNullable(inbox.poll());
    }

    private void serve(ForkMessage job) {
        try (var connected = new HarnessSocket(acceptFork())) {
            link = connected;
            connected.send(job);
            while (true) {
                inbox.add(connected.receive());
            }
        } catch (IOException forkGone) {
            // Every conversation ends this way.
        }
    }

    private Socket acceptFork() throws IOException {
        while (true) {
            Socket socket = server.accept();
            if (knowsToken(socket)) {
                server.close();
                return socket;
            }
            socket.close();
        }
    }

    private boolean knowsToken(Socket socket) {
        byte[] expected = token.getBytes(UTF_8);
        try {
            socket.setSoTimeout((int) TOKEN_TIME_LIMIT.toMillis());
            boolean known = Arrays.equals(socket.getInputStream().readNBytes(expected.length), expected);
            socket.setSoTimeout(0);
            return known;
        } catch (IOException notOurFork) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        HarnessSocket connected = link;
        if (connected != null) {
            connected.close();
        }
    }
}
