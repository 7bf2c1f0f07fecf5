package dev.contend.parallel;

import dev.contend.channel.Channel;
import dev.contend.channel.ChannelClosedException;
import dev.contend.fiber.Routine;

/** How a stage of a {@link Pipeline} tells the one before it that it wants no more. */
final class Link {
    /** Tells this closing from any other, which is a failure. */
    private static final class Unwanted extends Exception {
        private static final long serialVersionUID = 1;

        Unwanted() {
            super("The next stage has ended", null, false, false);
        }
    }

    private Link() {}

    /** Has no effect if the sender has closed the channel. */
    static void abandon(Channel<?> in) {
        in.close(new Unwanted());
    }

    /** Runs a stage until it returns or finds its output abandoned. */
    static void untilUnwanted(Routine stage) throws Exception {
        try {
            stage.run();
        } catch (ChannelClosedException closed) {
            if (!(closed.getCause() instanceof Unwanted)) {
                throw closed;
            }
        }
    }
}
