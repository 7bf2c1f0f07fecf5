package dev.contend.ipc;

import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gathers frames from a wire. Part of one stays here between calls, so a receiver can leave at any time. */
final class Inbox {
    private final Wire wire;
    private final Lifeline lifeline;
    private final Transport transport;
    private ByteBuffer gathered =
            ByteBuffer.allocateDirect(Frames.USUAL_BUFFER_BYTES).flip();
    private long expected;
    private long lost;
    private boolean stopped;
    private volatile @Nullable Ending end;

    Inbox(Wire wire, Lifeline lifeline, Transport transport) {
        this.wire = wire;
        this.lifeline = lifeline;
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
                        lifeline.ringHere();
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
        Lifeline.Farewell farewell = lifeline.farewell();
        makeRoom(needed);
        int bytes = wire.read(gathered);
        gathered.flip();
        if (bytes > 0) {
            return true;
        }
        if (bytes < 0) {
            finish(lifeline.farewell());
        } else if (farewell != null && (farewell.elements() == expected || transport.mayLose())) {
            finish(farewell);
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

    private void finish(Lifeline.@Nullable Farewell farewell) {
        long missing = farewell == null ? 0 : farewell.elements() - expected;
        lost += missing;
        end = missing == 0 || transport.mayLose()
                ? Ending.of(farewell)
                : new Ending(
                        new PeerDiedException("The peer ended before its last " + missing + " elements had arrived"));
        lifeline.lookAgain();
    }

    /** Null until the last element has been taken. */
    @Nullable
    Ending end() {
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
