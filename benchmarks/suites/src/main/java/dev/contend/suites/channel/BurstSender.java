package dev.contend.suites.channel;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends so many elements without a pause, waits until the last has been handled, and works before the next burst. */
final class BurstSender extends Sender.Forwarding {
    private final int burst;
    private final Runnable pause;
    private int sent;
    private @Nullable CompletableFuture<Boolean> lastHandled;

    BurstSender(Sender source, int burst, Runnable pause) {
        super(source);
        this.burst = burst;
        this.pause = pause;
    }

    @Override
    public @Nullable Element next() {
        if (lastHandled != null) {
            lastHandled = null;
            pause.run();
        }
        Element message = super.next();
        if (message == null || message == Element.END || ++sent < burst) {
            return message;
        }
        sent = 0;
        Element.Tracked last = message.tracked();
        lastHandled = requireNonNullElse(last.receipt, new CompletableFuture<>());
        return new Element.Tracked(last.sender, last.number, last.sentAt, lastHandled);
    }

    @Override
    public @Nullable CompletableFuture<?> overdue() {
        return lastHandled != null ? lastHandled : super.overdue();
    }
}
