package dev.contend.suites.channel;

import dev.contend.kotlin.Coroutines;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives a worker what to send. */
interface Sender extends Coroutines.Source<Element> {
    /** The elements, then as many {@link Element#END}s as this sender owes, then null. */
    @Override
    @Nullable
    Element next();

    /** What to wait for before the next element, which is seldom anything. */
    @Override
    default @Nullable CompletableFuture<?> overdue() {
        return null;
    }
}
