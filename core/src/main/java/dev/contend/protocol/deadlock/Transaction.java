package dev.contend.protocol.deadlock;

/**
 * One attempt at a transaction. It takes no lock twice.
 *
 * @param timestamp unique, lower for the older, and kept on a restart, so that every transaction becomes the oldest
 * @param attempt grows with each start at the node, which tells late messages from current ones
 */
public record Transaction(int node, long timestamp, long attempt) {
    boolean isOlderThan(Transaction other) {
        return timestamp < other.timestamp;
    }
}
