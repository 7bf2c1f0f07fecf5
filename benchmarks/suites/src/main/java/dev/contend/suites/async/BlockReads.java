package dev.contend.suites.async;

import dev.contend.suites.async.IoTarget.IoTask;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/** Reads blocks from random places in a file of {@link WordPattern}. */
final class BlockReads implements IoTask {
    private final ByteBuffer block;
    private final int blocks;
    private final SplittableRandom random;
    private long start;

    BlockReads(int fileBytes, int blockBytes, long seed) {
        block = WordPattern.buffer(blockBytes);
        blocks = fileBytes / blockBytes;
        random = new SplittableRandom(seed);
    }

    ByteBuffer buffer() {
        return block;
    }

    long position() {
        return start + block.position();
    }

    @Override
    public boolean advance(int bytes) {
        if (bytes < 0) {
            throw new AssertionError("the file ended at " + position());
        }
        if (block.hasRemaining()) {
            return false;
        }
        WordPattern.check(block, start / Long.BYTES);
        block.clear();
        start = (long) random.nextInt(blocks) * block.capacity();
        return true;
    }
}
