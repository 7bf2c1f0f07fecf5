package dev.contend.ipc;

/** What carries the elements of an {@link IpcChannel}. */
public enum Transport {
    /** Two named pipes, made with the command {@code mkfifo}. Standard input and output have no part in it. */
    PIPE,

    /** A Unix domain socket. */
    UNIX_SOCKET,

    /** One TCP connection on loopback, without Nagle's algorithm. */
    TCP,

    /** A datagram on loopback for each element. A send never waits for the receiver, and what finds no room is lost. */
    UDP,

    /** Two rings in mapped memory. While neither end has to sleep, no element costs a system call. */
    SHARED_MEMORY;

    /** Whether elements may be {@linkplain IpcChannel#lost lost}. Those that arrive are whole, single and in order. */
    boolean mayLose() {
        return this == UDP;
    }

    /** The longest encoded element: 65,000 bytes for UDP, and 16 MiB otherwise. */
    public int maxBytes() {
        return this == UDP ? 65_000 : 16 << 20;
    }
}
