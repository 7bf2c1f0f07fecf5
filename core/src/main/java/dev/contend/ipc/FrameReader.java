package dev.contend.ipc;

import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gathers frames from a wire. Part of one stays here between calls, so a receiver can leave at any time. */
final class FrameReader {
    private final Wire wire;
    private final ControlSocket controlSocket;
    private final Transport transport;
    private ByteBuffer gathered =
            ByteBuffer.allocateDirect(Frames.USUAL_BUFFER_BYTES).flip();
    private long expected;
    private long lost;
    private boolean stopped;
    private volatile @Nullable CloseReason end;

    FrameReader(Wire wire, ControlSocket controlSocket, Transport transport) {
        this.wire = wire;
        this.controlSocket = controlSocket;
        this.transport = transport;
    }

    /** Returns the next element, or null if there is none for now or the {@link #end} has come. */
    synchronized byte @Nullable [] poll() throws StreamCorruptedException {
        while (end == null && !stopped) {
            int needed = gathered.remaining() < Frames.HEADER_BYTES
                    ? Frames.HEADER_BYTES
                    : Frames.length(gathered, transport.maxBytes());
            if (gathered.remaining() >= needed) {
                int skipped = Frames.number(gathered) - (int) expected;
                byte[] element = Frames.take(gathered, needed);
                if (admit(skipped)) {
                    if (gathered.hasRemaining()) {
                        // Another receiver may be asleep, watching a wire that this one has emptied.
                        controlSocket.ringHere();
                    }
                    return element;
                }
            } else if (!gather(needed)) {
                break;
            }
        }
        return null;
    }

    private boolean admit(int skipped) throws StreamCorruptedException {
        if (skipped != 0 && !transport.mayLose()) {
            throw new StreamCorruptedException("A frame is out of order");
        }
        // A datagram that was overtaken has been counted as lost.
        if (skipped < 0) {
            return false;
        }
        lost += skipped;
        expected += skipped + 1L;
        return true;
    }

    private boolean gather(int needed) throws StreamCorruptedException {
        if (transport.mayLose() && gathered.hasRemaining()) {
            throw new StreamCorruptedException("A datagram holds only part of a frame");
        }
        // Taken before the read, so that all that was sent before it is there to be read.
        ControlSocket.CloseNotice closeNotice = controlSocket.closeNotice();
        makeRoom(needed);
        int bytes = wire.read(gathered);
        gathered.flip();
        if (bytes > 0) {
            return true;
        }
        if (bytes < 0) {
            finish(controlSocket.closeNotice());
        } else if (closeNotice != null && (closeNotice.elements() == expected || transport.mayLose())) {
            finish(closeNotice);
        }
        return false;
    }

    private void makeRoom(int needed) {
        if (needed > gathered.capacity()) {
            gathered = ByteBuffer.allocateDirect(needed + needed / 2).put(gathered);
        } else if (gathered.position() == 0) {
            // Compacting would copy a long frame onto itself at every look.
            gathered.position(gathered.limit()).limit(gathered.capacity());
        } else {
            gathered.compact();
        }
    }

    private void finish(ControlSocket.@Nullable CloseNotice closeNotice) {
        long missing = closeNotice == null ? 0 : closeNotice.elements() - expected;
        lost += missing;
        end = missing == 0 || transport.mayLose()
                ? CloseReason.of(closeNotice)
                : new CloseReason(
                        new PeerDiedException("The peer ended before its last " + missing + " elements had arrived"));
        controlSocket.lookAgain();
    }

    /** Null until the last element has been taken. */
    @Nullable
    CloseReason end() {
        return end;
    }

    synchronized long lost() {
        return lost;
    }

    synchronized void stop() {
        stopped = true;
        wire.stopReading();
    }
}
