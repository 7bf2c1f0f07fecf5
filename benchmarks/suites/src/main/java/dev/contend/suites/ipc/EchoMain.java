package dev.contend.suites.ipc;

import dev.contend.ipc.Codec;
import dev.contend.ipc.IpcChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** The main class of a {@link RemoteRoute}'s child. */
final class EchoMain {
    private EchoMain() {}

    /** Takes the contender, the size of a message and the channel's address. */
    static void main(String[] arguments) throws IOException, InterruptedException {
        IpcContender contender = IpcContender.labelled(arguments[0]);
        int bytes = Integer.parseInt(arguments[1]);
        try (var channel = IpcChannel.join(arguments[2], Codec.bytes())) {
            say(channel, ProcessHandle.current().pid());
            say(channel, Runtime.getRuntime().availableProcessors());
            if (contender.isJdk()) {
                try (var port = new JdkTcpPort(accept(channel), bytes, contender.spins())) {
                    new Messages(bytes).answer(port, 0);
                }
            } else {
                new Messages(bytes).answer(new Port.Remote(channel), 0);
            }
        }
    }

    private static SocketChannel accept(IpcChannel<byte[]> channel) throws IOException, InterruptedException {
        try (var server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            say(channel, server.socket().getLocalPort());
            return server.accept();
        }
    }

    private static void say(IpcChannel<byte[]> channel, long number) throws InterruptedException {
        channel.send(Codec.longs().encode(number));
    }
}
