package dev.contend.ipc;

import dev.contend.internal.Deadline;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Puts frames on a wire. An element is sent once its first byte is written, and before that a sender can leave without a
 * trace. The rest is then owed, and if the sender will not wait to write it, a thread of its own does.
 */
final class FrameWriter {
    /** One call's element. It is framed once, however often the call tries. */
    static final class Parcel {
        private final byte[] element;

        Parcel(byte[] element) {
            this.element = element;
        }

        int bytes() {
            return element.length;
        }
    }

    private final Wire wire;
    private final ControlSocket controlSocket;
    private ByteBuffer frame = ByteBuffer.allocateDirect(Frames.USUAL_BUFFER_BYTES);
    private @Nullable Parcel framed;
    private volatile @Nullable Parcel owed;
    private long sent;
    private boolean stopped;

    FrameWriter(Wire wire, ControlSocket controlSocket) {
        this.wire = wire;
        this.controlSocket = controlSocket;
    }

    /** Returns whether the element is now sent. */
    synchronized boolean offer(Parcel outgoing) {
        Parcel earlier = owed;
        if (stopped || (earlier != null && !pay(earlier))) {
            return false;
        }
        if (!outgoing.equals(framed)) {
            int length = Frames.HEADER_BYTES + outgoing.bytes();
            if (length > frame.capacity()) {
                frame = ByteBuffer.allocateDirect(length + length / 2);
            }
            Frames.put(frame.clear(), (int) sent, outgoing.element);
            frame.flip();
            framed = outgoing;
        }
        if (wire.write(frame) == 0) {
            return false;
        }
        sent++;
        framed = null;
        if (frame.hasRemaining()) {
            owed = outgoing;
        }
        return true;
    }

    boolean owes(Parcel outgoing) {
        return outgoing.equals(owed);
    }

    /** Writes what it can of an element that was sent, and returns whether none of it is left. */
    synchronized boolean pay(Parcel outgoing) {
        while (owes(outgoing) && wire.write(frame) > 0) {
            if (!frame.hasRemaining()) {
                owed = null;
                // Its sender may be asleep, while another has written the rest.
                controlSocket.ringHere();
            }
        }
        return !owes(outgoing);
    }

    /** The thread ends at the latest when the peer does. */
    void payLater(Parcel outgoing, EndpointWaiters senders) {
        PendingWrites.start(
                "contend-ipc-send",
                () -> senders.awaitAtOnce(() -> controlSocket.isPeerDone() || pay(outgoing), Deadline.NEVER));
    }

    /** Refuses further elements, and returns how many were sent. */
    synchronized long stop() {
        stopped = true;
        return sent;
    }
}
