package dev.contend.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** One end of the loopback connection between the harness and a fork. Standard output belongs to the benchmark. */
public final class HarnessSocket implements Closeable {
    /** The environment variable with the secret by which the harness knows its own fork. */
    public static final String TOKEN_VARIABLE = "CONTEND_FORK_TOKEN";

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    public HarnessSocket(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    static HarnessSocket connect(String address, int port) throws IOException {
        var socket = new Socket(InetAddress.getByName(address), port);
        socket.getOutputStream().write(System.getenv(TOKEN_VARIABLE).getBytes(UTF_8));
        return new HarnessSocket(socket);
    }

    public void send(ForkMessage message) throws IOException {
        message.writeTo(out);
        out.flush();
    }

    public ForkMessage receive() throws IOException {
        return ForkMessage.readFrom(in);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
