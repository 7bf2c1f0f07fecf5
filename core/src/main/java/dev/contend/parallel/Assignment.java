package dev.contend.parallel;

import java.util.ArrayList;
import java.util.List;

/**
 * One run of a vector statement.
 *
 * <p>The right side is evaluated in blocks that stay in the first-level cache, and an element is written as soon as all
 * that depend on it have been computed. Within a partition that is with its block or the next. The elements at a partition's edges,
 * which its neighbours read, are held back until every worker has finished. So a stencil takes one pass and no copy of
 * the array. Only where an element depends on one more than a block away is the whole result held back.
 */
final class Assignment<A> {
    /** Four blocks of doubles fit in 32 KB, and shorter loops spend much of their time outside their vectorised part. */
    static final int BLOCK = 1024;

    /** A few microseconds of work: a helper could not arrive in time to take less. */
    static final int LEAST_PARTITION = 8 * BLOCK;

    private record Held<A>(int offset, int count, A block) {}

    private final Slice<A> target;
    private final Expression<A> value;
    private final Workers workers;
    private final int reach;
    private final int blockLength;
    private final PartitionBounds cuts;

    Assignment(Slice<A> target, Expression<A> value, int length, Workers workers) {
        this.target = target;
        this.value = value;
        this.workers = workers;
        reach = value.reachInto(target);
        blockLength = Math.min(BLOCK, length);
        int balanced = Partitioning.balanced().cut(length, workers.count()).count();
        cuts = PartitionBounds.even(length, Math.min(balanced, Math.ceilDiv(length, LEAST_PARTITION)));
    }

    void run() throws InterruptedException {
        var desks = new PerWorker<>(workers, Desk::new);
        workers.run(cuts.count(), (part, worker) -> desks.of(worker).evaluate(cuts.from(part), cuts.to(part)));
        List<Desk> used = desks.made();
        if (reach > BLOCK) {
            workers.run(used.size(), (desk, _) -> used.get(desk).writeHeld());
        } else {
            used.forEach(Desk::writeHeld);
        }
    }

    /** One worker's blocks. */
    private final class Desk {
        private final Expression.Reader<A> reader = value.newReader(blockLength);
        private final A block = target.arithmetic.newArray(blockLength);

        /** The end of the last block, whose old values the next one reads. */
        private final A tail = target.arithmetic.newArray(Math.min(reach, blockLength));

        private final List<Held<A>> held = new ArrayList<>();

        void evaluate(int from, int to) {
            if (reach > BLOCK || to - from <= 2 * reach) {
                hold(from, to);
            } else {
                hold(from, from + reach);
                hold(to - reach, to);
                stream(from + reach, to - reach);
            }
        }

        private void hold(int from, int to) {
            int offset = from;
            while (offset < to) {
                int count = Math.min(blockLength, to - offset);
                A kept = target.arithmetic.newArray(count);
                reader.read(offset, count, kept);
                held.add(new Held<>(offset, count, kept));
                offset += count;
            }
        }

        private void stream(int from, int to) {
            int unwritten = 0;
            int offset = from;
            while (offset < to) {
                int count = Math.min(blockLength, to - offset);
                reader.read(offset, count, block);
                target.write(offset - unwritten, unwritten, tail);
                unwritten = Math.min(reach, count);
                target.write(offset, count - unwritten, block);
                System.arraycopy(block, count - unwritten, tail, 0, unwritten);
                offset += count;
            }
            target.write(to - unwritten, unwritten, tail);
        }

        void writeHeld() {
            for (Held<A> each : held) {
                target.write(each.offset(), each.count(), each.block());
            }
        }
    }
}
