package dev.contend.network;

import dev.contend.channel.Channel;

/** What one node has yet to do. Any thread may post, and the node's process serves it in order. */
final class Mailbox {
    @SuppressWarnings("UnnecessaryLambda") // A marker, which must be one object.
    private static final Runnable LAST = () -> {};

    private final Channel<Runnable> calls = Channel.unbounded();

    /** Never waits, so two nodes cannot block each other. */
    void post(Runnable call) {
        calls.trySend(call);
    }

    /** Makes the calls that are posted before {@link #finish}. */
    @SuppressWarnings("ReferenceEquality") // A marker.
    void serve() throws InterruptedException {
        for (Runnable call = calls.receive(); call != LAST; call = calls.receive()) {
            call.run();
        }
    }

    /** The channel stays open, since another node may be in the middle of a call that sends. */
    void finish() {
        post(LAST);
    }
}
