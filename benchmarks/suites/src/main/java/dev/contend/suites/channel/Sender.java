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

    /** One that changes when another's elements are sent. */
    abstract class Forwarding implements Sender {
        private final Sender source;

        Forwarding(Sender source) {
            this.source = source;
        }

        @Override
        public @Nullable Element next() {
            return source.next();
        }

        @Override
        public @Nullable CompletableFuture<?> overdue() {
            return source.overdue();
        }
    }
}
