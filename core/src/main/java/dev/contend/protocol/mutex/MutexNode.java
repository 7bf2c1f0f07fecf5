package dev.contend.protocol.mutex;

import dev.contend.protocol.Context;
import dev.contend.protocol.Message;
import dev.contend.protocol.Node;

/** A node's part in guarding one critical section. Its application requests, is told that it has entered, and releases. */
public abstract class MutexNode implements Node {
    /** What the application asks. The two alternate, and a release comes only after {@link Event#ENTERED}. */
    public enum Command implements Message {
        REQUEST,
        RELEASE
    }

    /** What the node reports. */
    public enum Event implements Message {
        REQUESTED,
        ENTERED,
        LEFT
    }

    protected final Context context;

    protected MutexNode(Context context) {
        this.context = context;
    }

    /** Sets about getting in, and calls {@link #enter} now or later. */
    protected abstract void request();

    /** Follows leaving the critical section. */
    protected abstract void release();

    protected final void enter() {
        context.report(Event.ENTERED);
    }

    @Override
    public final void command(Message command) {
        switch ((Command) command) {
            case REQUEST -> {
                context.report(Event.REQUESTED);
                request();
            }
            case RELEASE -> {
                context.report(Event.LEFT);
                release();
            }
        }
    }
}
