package dev.contend.ipc;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The Unix socket that every channel has beside its wire. It carries wake-up signals and one close notice, so it is never
 * full, and the kernel closes it when the peer dies. One thread watches it and the wire, and rings for those who wait.
 */
final class ControlSocket implements Closeable {
    /** What a peer says as it closes: how many elements it has sent, and its error if it has one. */
    record CloseNotice(long elements, @Nullable String error) {}

    private static final byte RING = 0;
    private static final byte CLOSE_NOTICE = 1;
    private static final int NO_ERROR = -1;
    private static final int CLOSE_NOTICE_BYTES = 1 + Long.BYTES + Integer.BYTES;
    private static final int MOST_ERROR_BYTES = 2_000;

    private final SocketChannel socket;
    private final WakeupSignal signal;
    private final Selector selector = Selector.open();
    private final ByteBuffer heard = ByteBuffer.allocate(CLOSE_NOTICE_BYTES + MOST_ERROR_BYTES);
    private volatile @Nullable CloseNotice closeNotice;
    private volatile boolean wireBroken;
    private volatile boolean peerGone;

    ControlSocket(SocketChannel socket, WakeupSignal signal) throws IOException {
        this.socket = socket;
        this.signal = signal;
    }

    /** Ends the handshake, after which nothing blocks on the socket. */
    void begin() throws IOException {
        register(socket).interestOps(SelectionKey.OP_READ);
    }

    SelectionKey register(SelectableChannel channel) throws IOException {
        return channel.configureBlocking(false).register(selector, 0);
    }

    void ringOn(SelectionKey key, int operation) {
        try {
            if ((key.interestOpsOr(operation) & operation) == 0) {
                selector.wakeup();
            }
        } catch (CancelledKeyException _) {
            // The channel is over, as the caller is about to see.
        }
    }

    /** Runs on the watching thread until {@code over}, which is asked again after {@link #lookAgain}. */
    void watch(BooleanSupplier over) throws IOException {
        SelectionKey own = socket.keyFor(selector);
        while (!over.getAsBoolean()) {
            selector.select(ready -> {
                if (!ready.equals(own)) {
                    ready.interestOps(0);
                }
            });
            // Read first, since a close notice comes before the end of the wire.
            boolean broken = wireBroken;
            if (!peerGone && (!listen() || broken)) {
                own.cancel();
                peerGone = true;
            }
            signal.ring();
        }
    }

    /** Returns false at the socket's end. */
    private boolean listen() {
        try {
            int bytes;
            while ((bytes = socket.read(heard)) > 0) {
                understand();
            }
            return bytes == 0;
        } catch (IOException _) {
            return false;
        }
    }

    private void understand() {
        heard.flip();
        while (heard.hasRemaining() && heard.get(heard.position()) == RING) {
            heard.get();
        }
        if (heard.remaining() >= CLOSE_NOTICE_BYTES) {
            int start = heard.position();
            int length = heard.getInt(start + 1 + Long.BYTES);
            byte[] error = new byte[Math.clamp(length, 0, MOST_ERROR_BYTES)];
            if (heard.remaining() >= CLOSE_NOTICE_BYTES + error.length) {
                heard.position(start + CLOSE_NOTICE_BYTES).get(error);
                closeNotice = new CloseNotice(
                        heard.getLong(start + 1),
                        length == NO_ERROR ? null : new String(error, StandardCharsets.UTF_8));
                // Only rings can follow.
                heard.position(heard.limit());
            }
        }
        heard.compact();
    }

    void lookAgain() {
        selector.wakeup();
    }

    void wireBroke() {
        if (!wireBroken) {
            wireBroken = true;
            lookAgain();
        }
    }

    void ringHere() {
        signal.ring();
    }

    void ringPeer() {
        say(ByteBuffer.allocate(1).put(0, RING));
    }

    void sayCloseNotice(long elements, @Nullable Throwable error) {
        byte[] text = error == null ? new byte[0] : error.toString().getBytes(StandardCharsets.UTF_8);
        int length = Math.min(text.length, MOST_ERROR_BYTES);
        say(ByteBuffer.allocate(CLOSE_NOTICE_BYTES + length)
                .put(CLOSE_NOTICE)
                .putLong(elements)
                .putInt(error == null ? NO_ERROR : length)
                .put(text, 0, length)
                .flip());
    }

    private void say(ByteBuffer message) {
        try {
            socket.write(message);
        } catch (IOException _) {
            // The peer has gone, which the watching thread finds out.
        }
    }

    @Nullable
    CloseNotice closeNotice() {
        return closeNotice;
    }

    /** Once this is true, {@link #closeNotice} no longer changes. */
    boolean isPeerGone() {
        return peerGone;
    }

    /** Whether the peer will read no more. */
    boolean isPeerDone() {
        return peerGone || closeNotice != null;
    }

    @Override
    public void close() {
        peerGone = true;
        Io.closeQuietly(selector);
        Io.closeQuietly(socket);
        signal.ring();
    }
}
