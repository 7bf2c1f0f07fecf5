package dev.contend.suites.channel;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An element. It never changes, so one that is sent again and again stays in every core's cache. */
sealed class Element {
    /** Ends the stream in band, since not every contender can be closed. */
    static final Element END = new Element(0, -1);

    /** What a select gives when its time is up. */
    static final Element TIMEOUT = new Element(0, -2);

    final int sender;
    final long number;

    Element(int sender, long number) {
        this.sender = sender;
        this.number = number;
    }

    Tracked tracked() {
        return this instanceof Tracked tracked ? tracked : new Tracked(sender, number, Tracked.UNTIMED, null);
    }

    /** One whose arrival somebody wants to know of. */
    static final class Tracked extends Element {
        static final long UNTIMED = Long.MIN_VALUE;

        final long sentAt;
        final @Nullable CompletableFuture<Boolean> receipt;

        Tracked(int sender, long number, long sentAt, @Nullable CompletableFuture<Boolean> receipt) {
            super(sender, number);
            this.sentAt = sentAt;
            this.receipt = receipt;
        }
    }
}
