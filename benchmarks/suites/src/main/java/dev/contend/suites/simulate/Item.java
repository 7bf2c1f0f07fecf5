package dev.contend.suites.simulate;

import dev.contend.network.simulated.Observer;
import dev.contend.protocol.Message;

/** Something in a diagram. Times are ticks. */
sealed interface Item {
    long time();

    /** A message between two lanes. Its time is when it arrived, or would have. */
    record Arrow(int from, int to, Message message, long sent, long time, Observer.Fate fate) implements Item {
        /** Empty if it arrived. */
        String mishap() {
            return switch (fate) {
                case DELIVERED -> "";
                case LOST -> "lost";
                case RECEIVER_DEAD -> "receiver dead";
                case CUT_OFF -> "cut off";
                case IN_FLIGHT -> "still in flight";
            };
        }
    }

    /** What a node reported, or what befell it. */
    record Mark(int lane, int node, long time, Message event) implements Item {}

    /** What concerns all nodes. It is an {@code alarm} if it is a violation. */
    record Banner(long time, String text, boolean alarm) implements Item {}

    /** What befalls a node. */
    enum Incident implements Message {
        TIMEOUT,
        CRASH,
        DEAD_FROM_THE_START,
        RECOVERY
    }
}
