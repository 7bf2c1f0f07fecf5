package dev.contend.suites.channel;

import static java.util.Objects.requireNonNull;

import com.lmax.disruptor.AlertException;
import com.lmax.disruptor.BlockingWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.TimeoutException;
import com.lmax.disruptor.WaitStrategy;
import com.lmax.disruptor.YieldingWaitStrategy;
import dev.contend.suites.worker.PaddedLong;
import org.jspecify.annotations.Nullable;

/**
 * The Disruptor's ring, with a single producer where there is one. Like its {@code BatchEventProcessor}, the receiver asks once for all that has
 * been published, and frees the slots only after the last of those.
 */
final class DisruptorPipe implements Pipe {
    private final PaddedLong next = new PaddedLong();
    private final PaddedLong endOfBatch = new PaddedLong();
    private final Sequence freed = new Sequence();
    private final RingBuffer<Slot> ring;
    private final SequenceBarrier barrier;

    private static final class Slot {
        @Nullable
        Element message;
    }

    private DisruptorPipe(Capacity capacity, SharedEnds ends, WaitStrategy waiting) {
        ring = ends.manySenders()
                ? RingBuffer.createMultiProducer(Slot::new, capacity.elements(), waiting)
                : RingBuffer.createSingleProducer(Slot::new, capacity.elements(), waiting);
        barrier = ring.newBarrier();
        ring.addGatingSequences(freed);
    }

    static DisruptorPipe blocking(Capacity capacity, SharedEnds ends) {
        return new DisruptorPipe(capacity, ends, new BlockingWaitStrategy());
    }

    static DisruptorPipe yielding(Capacity capacity, SharedEnds ends) {
        return new DisruptorPipe(capacity, ends, new YieldingWaitStrategy());
    }

    @Override
    public void send(Element message) {
        long position = ring.next();
        ring.get(position).message = message;
        ring.publish(position);
    }

    @Override
    public Element receive() throws InterruptedException {
        long position = next.get();
        if (position == endOfBatch.get()) {
            endOfBatch.set(awaitPublished(position) + 1);
        }
        Element message = requireNonNull(ring.get(position).message);
        next.set(position + 1);
        if (position + 1 == endOfBatch.get()) {
            freed.set(position);
        }
        return message;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The producer may need this very core.
    private long awaitPublished(long position) throws InterruptedException {
        try {
            // With several producers, a slot can have been claimed and not yet published.
            long published = barrier.waitFor(position);
            while (published < position) {
                Thread.yield();
                published = barrier.waitFor(position);
            }
            return published;
        } catch (AlertException | TimeoutException e) {
            throw new IllegalStateException("nobody alerts the barrier, and it has no timeout", e);
        }
    }
}
