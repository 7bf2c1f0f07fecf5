package dev.contend.suites.ipc;

import dev.contend.ipc.Codec;
import dev.contend.ipc.IpcChannel;
import dev.contend.ipc.Jvm;
import dev.contend.process.Fork;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.stream.Stream;

/** An {@link EchoMain} in a JVM of its own, which lives as long as the fork. The driver runs on the caller's thread. */
final class RemoteRoute implements Route {
    private final Fork child;
    private final ProcessHandle process;
    private final Port port;
    private final Closeable connection;

    RemoteRoute(IpcContender contender, int bytes) throws IOException, InterruptedException {
        IpcChannel<byte[]> channel = IpcChannel.open(contender.transport(), Codec.bytes());
        child = Fork.start(Jvm.of(EchoMain.class, contender.label(), String.valueOf(bytes), channel.address())
                .options(options()));
        try {
            process = ProcessHandle.of(hear(channel)).orElseThrow();
            long cores = hear(channel);
            if (cores != Runtime.getRuntime().availableProcessors()) {
                throw new IllegalStateException("The child has " + cores + " cores, unlike the fork");
            }
            if (contender.isJdk()) {
                try (channel) {
                    var server = new InetSocketAddress(InetAddress.getLoopbackAddress(), (int) hear(channel));
                    var tcp = new JdkTcpPort(SocketChannel.open(server), bytes, contender.spins());
                    port = tcp;
                    connection = tcp;
                }
            } else {
                port = new Port.Remote(channel);
                connection = channel::close;
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            child.cancel();
            child.join();
            throw e;
        }
    }

    /** The child gets the fork's collector, which on one core is not the JVM's own choice. */
    private static String[] options() {
        return Stream.concat(
                        Stream.of("-Xmx512m"),
                        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                                .filter(argument -> argument.matches("-XX:\\+Use\\w+GC")))
                .toArray(String[]::new);
    }

    private static long hear(IpcChannel<byte[]> channel) throws InterruptedException {
        return Codec.longs().decode(channel.receive());
    }

    @Override
    public void turn(RequestDriver driver, long nanos) throws IOException, InterruptedException {
        try {
            driver.drive(port, nanos);
        } catch (IOException | RuntimeException | AssertionError e) {
            // The child's own failure says more than its hanging up.
            close();
            throw e;
        }
    }

    @Override
    public List<ProcessHandle> processes() {
        return List.of(ProcessHandle.current(), process);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        connection.close();
        child.join();
    }
}
