package dev.contend.cli.simulate;

import dev.contend.protocol.Message;
import dev.contend.simulation.Observer;

/** Something in a diagram. Times are ticks. */
sealed interface DiagramItem {
    long time();

    /** A message between two lanes. Its time is when it arrived, or would have. */
    record Arrow(int from, int to, Message message, long sent, long time, Observer.Fate fate) implements DiagramItem {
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
    record Mark(int lane, int node, long time, Message event) implements DiagramItem {}

    /** What concerns all nodes. It is an {@code alarm} if it is a violation. */
    record Banner(long time, String text, boolean alarm) implements DiagramItem {}

    /** What befalls a node. */
    enum Incident implements Message {
        TIMEOUT,
        CRASH,
        DEAD_FROM_THE_START,
        RECOVERY
    }
}
