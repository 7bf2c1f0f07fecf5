package dev.contend.suites.async;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** The far end of every contender's connections: one platform thread that sends back what arrives. */
final class EchoServer implements Closeable {
    private final Selector selector = Selector.open();
    private final CloseableStack connections = new CloseableStack();
    private final int messageBytes;

    private EchoServer(int messageBytes) throws IOException {
        this.messageBytes = messageBytes;
    }

    static EchoServer start(int messageBytes) throws IOException {
        var server = new EchoServer(messageBytes);
        Thread.ofPlatform().daemon().name("echo").start(server::run);
        return server;
    }

    /** Holds a whole message, since a client reads nothing until it has sent all. */
    void serve(SocketChannel connection) throws IOException {
        connections.add(connection);
        connection.setOption(StandardSocketOptions.TCP_NODELAY, true);
        connection.configureBlocking(false);
        connection.register(selector, SelectionKey.OP_READ, WordPattern.buffer(messageBytes));
        selector.wakeup();
    }

    private void run() {
        try {
            while (selector.isOpen()) {
                selector.select(EchoServer::echo);
            }
        } catch (ClosedSelectorException expected) {
            // That is how it is stopped.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void echo(SelectionKey key) {
        var connection = (SocketChannel) key.channel();
        var unsent = (ByteBuffer) key.attachment();
        try {
            if (connection.read(unsent) < 0) {
                key.cancel();
                return;
            }
            connection.write(unsent.flip());
            key.interestOps(
                    unsent.hasRemaining() ? SelectionKey.OP_READ | SelectionKey.OP_WRITE : SelectionKey.OP_READ);
            unsent.compact();
        } catch (IOException | CancelledKeyException brokenOrClosing) {
            key.cancel();
        }
    }

    @Override
    public void close() throws IOException {
        try (connections) {
            selector.close();
        }
    }
}
