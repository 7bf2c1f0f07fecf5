package dev.contend.protocol;

/** What an algorithm may need of its network. */
public enum Assumption {
    FIFO_LINKS,
    NO_LOSS,
    NO_CRASHES,
    NO_PARTITIONS,
    BOUNDED_DELAY
}
