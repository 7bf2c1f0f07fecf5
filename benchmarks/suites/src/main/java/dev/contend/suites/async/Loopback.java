package dev.contend.suites.async;

import static java.net.StandardSocketOptions.SO_LINGER;
import static java.net.StandardSocketOptions.TCP_NODELAY;

import dev.contend.fiber.Callback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** TCP connections to an {@link EchoServer} on the loopback address. The port listens only while they are being made. */
final class Loopback implements IoTarget {
    private final CloseableStack clients = new CloseableStack();
    private final int messageBytes;
    private final EchoServer server;

    Loopback(int messageBytes) throws IOException {
        this.messageBytes = messageBytes;
        server = EchoServer.start(messageBytes);
    }

    @Override
    public List<Blocking> blocking(int workers) throws IOException {
        var connected = new ArrayList<Blocking>();
        try (ServerSocketChannel door = listen()) {
            for (int worker = 0; worker < workers; worker++) {
                SocketChannel channel = clients.add(SocketChannel.open(door.getLocalAddress()));
                channel.setOption(TCP_NODELAY, true);
                admit(door, channel.getLocalAddress());
                var trips = new RoundTrips(messageBytes, worker);
                connected.add(new Blocking(
                        trips, () -> trips.isSending() ? channel.write(trips.buffer()) : channel.read(trips.buffer())));
            }
        }
        return connected;
    }

    @Override
    public List<Asynchronous> asynchronous(int workers) throws IOException, InterruptedException {
        AsynchronousChannelGroup group = newGroup();
        clients.add(group::shutdownNow);
        var connected = new ArrayList<Asynchronous>();
        try (ServerSocketChannel door = listen()) {
            SocketAddress address = door.getLocalAddress();
            for (int worker = 0; worker < workers; worker++) {
                AsynchronousSocketChannel channel = clients.add(AsynchronousSocketChannel.open(group));
                channel.setOption(TCP_NODELAY, true);
                Callback.<Void>await(done -> channel.connect(address, null, done));
                admit(door, channel.getLocalAddress());
                connected.add(over(channel, new RoundTrips(messageBytes, worker)));
            }
        }
        return connected;
    }

    /** Faster than the default group's cached pool. It leaves a core for the callbacks or fibers. */
    private static AsynchronousChannelGroup newGroup() throws IOException {
        return AsynchronousChannelGroup.withFixedThreadPool(
                Math.max(1, Runtime.getRuntime().availableProcessors() - 1),
                Thread.ofPlatform().daemon().factory());
    }

    private static Asynchronous over(AsynchronousSocketChannel channel, RoundTrips trips) {
        return new Asynchronous(trips, done -> {
            if (trips.isSending()) {
                channel.write(trips.buffer(), null, done);
            } else {
                channel.read(trips.buffer(), null, done);
            }
        });
    }

    private ServerSocketChannel listen() throws IOException {
        return clients.add(ServerSocketChannel.open()).bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** Turns away any other program that has found the port. */
    private void admit(ServerSocketChannel door, SocketAddress client) throws IOException {
        SocketChannel connection = door.accept();
        while (!connection.getRemoteAddress().equals(client)) {
            connection.close();
            connection = door.accept();
        }
        // Closing then resets the connection, which would otherwise stay in TIME_WAIT after the fork has gone.
        connection.setOption(SO_LINGER, 0);
        server.serve(connection);
    }

    @Override
    public void close() throws IOException {
        try (clients) {
            server.close();
        }
    }
}
