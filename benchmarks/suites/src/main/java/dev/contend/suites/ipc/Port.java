package dev.contend.suites.ipc;

import dev.contend.channel.Channel;
import dev.contend.ipc.IpcChannel;
import java.io.IOException;

/** One party's end of a two-way connection. */
interface Port {
    void send(byte[] message) throws IOException, InterruptedException;

    /** Returns an empty message when the other party has finished. */
    byte[] receive() throws IOException, InterruptedException;

    record Local(Channel<byte[]> out, Channel<byte[]> in) implements Port {
        @Override
        public void send(byte[] message) throws InterruptedException {
            out.send(message);
        }

        @Override
        public byte[] receive() throws InterruptedException {
            return in.receive();
        }
    }

    record Remote(IpcChannel<byte[]> channel) implements Port {
        @Override
        public void send(byte[] message) throws InterruptedException {
            channel.send(message);
        }

        @Override
        public byte[] receive() throws InterruptedException {
            byte[] message = channel.receiveOrNull();
            return message == null ? new byte[0] : message;
        }
    }
}
