package dev.contend.suites.channel;

import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.MpmcArrayQueue;
import org.jctools.queues.MpmcUnboundedXaddArrayQueue;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.queues.MpscBlockingConsumerArrayQueue;
import org.jctools.queues.MpscUnboundedArrayQueue;
import org.jctools.queues.SpmcArrayQueue;
import org.jctools.queues.SpscArrayQueue;
import org.jctools.queues.SpscUnboundedArrayQueue;

/**
 * JCTools' queues, each in the form for the ends that are shared. They cannot block and leave the waiting to their caller, who here spins
 * and then yields, as the Disruptor's yielding strategy does.
 */
record JctoolsPipe(MessagePassingQueue<Element> queue) implements Pipe {
    /** JCTools makes any smaller ring this large. */
    static final int LEAST_CAPACITY = 4;

    private static final int CHUNK = 1024;
    private static final int SPINS = 100;

    static JctoolsPipe of(Capacity capacity, SharedEnds ends) {
        return new JctoolsPipe(capacity.isUnbounded() ? unbounded(ends) : bounded(capacity.elements(), ends));
    }

    private static MessagePassingQueue<Element> bounded(int size, SharedEnds ends) {
        if (ends.manyReceivers()) {
            return ends.manySenders() ? new MpmcArrayQueue<>(size) : new SpmcArrayQueue<>(size);
        }
        return ends.manySenders() ? new MpscArrayQueue<>(size) : new SpscArrayQueue<>(size);
    }

    private static MessagePassingQueue<Element> unbounded(SharedEnds ends) {
        if (ends.manyReceivers()) {
            return new MpmcUnboundedXaddArrayQueue<>(CHUNK);
        }
        return ends.manySenders() ? new MpscUnboundedArrayQueue<>(CHUNK) : new SpscUnboundedArrayQueue<>(CHUNK);
    }

    /** The one queue whose receiver can sleep. Its senders still poll. */
    static Pipe withBlockingReceiver(Capacity capacity) {
        var queue = new MpscBlockingConsumerArrayQueue<Element>(capacity.elements());
        var polled = new JctoolsPipe(queue);
        return new Pipe() {
            @Override
            public void send(Element message) {
                polled.send(message);
            }

            @Override
            public Element receive() throws InterruptedException {
                return queue.take();
            }
        };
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
