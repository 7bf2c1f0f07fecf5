package dev.contend.ipc;

import java.io.Closeable;
import java.nio.ByteBuffer;

/** Carries bytes both ways between two processes, and never waits. One thread at a time reads, and one writes. */
interface Wire extends Closeable {
    /** Returns how many bytes it read; -1 once the peer has gone and all that it wrote has been read. */
    int read(ByteBuffer into);

    /** Returns how many bytes it wrote. */
    int write(ByteBuffer from);

    /** Asks for one wake-up through the control socket when there is something to read. */
    void ringOnInput();

    /** Asks for one ring when there is room to write. */
    void ringOnRoom();

    /** Says that this end will read no more. */
    default void stopReading() {}

    /** Says that the peer will read no more. */
    default void stopWriting() {}
}
