package dev.contend.suites.channel;

import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.SpscArrayQueue;
import org.jctools.queues.SpscUnboundedArrayQueue;

/**
 * JCTools' queues for one sender and one receiver. They cannot block and leave the waiting to their caller, who here spins
 * and then yields, as the Disruptor's yielding strategy does.
 */
record JctoolsPipe(MessagePassingQueue<Element> queue) implements Pipe {
    /** JCTools makes any smaller ring this large. */
    static final int LEAST_CAPACITY = 4;

    private static final int CHUNK = 1024;
    private static final int SPINS = 100;

    static JctoolsPipe of(Capacity capacity) {
        return new JctoolsPipe(
                capacity.isUnbounded()
                        ? new SpscUnboundedArrayQueue<>(CHUNK)
                        : new SpscArrayQueue<>(capacity.elements()));
    }

    @Override
    public void send(Element message) {
        int spins = SPINS;
        while (!queue.relaxedOffer(message)) {
            spins = idle(spins);
        }
    }

    @Override
    public Element receive() {
        int spins = SPINS;
        Element message;
        while ((message = queue.relaxedPoll()) == null) {
            spins = idle(spins);
        }
        return message;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The partner may need this very core.
    private static int idle(int spinsLeft) {
        if (spinsLeft == 0) {
            Thread.yield();
            return 0;
        }
        Thread.onSpinWait();
        return spinsLeft - 1;
    }
}
