package dev.contend.ipc;

/** A {@link Jvm} threw, exited with a status other than 0, or was killed. The message has its stack trace, if any. */
public final class JvmFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exitStatus;

    JvmFailedException(String message, int exitStatus) {
        super(message);
        this.exitStatus = exitStatus;
    }

    /** 1 after an exception, and 128 plus the number of a signal that ended it. */
    public int exitStatus() {
        return exitStatus;
    }
}
