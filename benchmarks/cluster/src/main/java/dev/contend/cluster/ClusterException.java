package dev.contend.cluster;

/** A node cannot be reached, has died, or has stopped answering. */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ClusterException(String message) {
        super(message);
    }
}
