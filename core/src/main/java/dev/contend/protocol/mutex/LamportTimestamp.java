package dev.contend.protocol.mutex;

/** A request's place in the total order of Lamport (1978): by logical time, and then by node id. */
record LamportTimestamp(long time, int node) implements Comparable<LamportTimestamp> {
    @Override
    public int compareTo(LamportTimestamp other) {
        return time != other.time ? Long.compare(time, other.time) : Integer.compare(node, other.node);
    }

    boolean isBefore(LamportTimestamp other) {
        return compareTo(other) < 0;
    }
}
