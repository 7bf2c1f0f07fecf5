package dev.contend.internal;

/**
 * Keeps a subclass's fields off the cache line of whatever lies before it in memory, and off that of its own header. A
 * call through an interface reads the header, so a hot field beside it would be fetched twice: to share, and to write.
 */
@SuppressWarnings("unused")
public abstract class CacheLinePadding {
    /** Fills the gap after the header, where the JVM would put a subclass's field. */
    private int gap;

    private long p0;
    private long p1;
    private long p2;
    private long p3;
    private long p4;
    private long p5;
    private long p6;
}
