package dev.contend.suites.async;

import dev.contend.suites.async.IoTarget.IoTask;
import java.nio.ByteBuffer;

/** Sends messages of {@link WordPattern} and reads each one's echo. No two messages are alike, nor two workers'. */
final class RoundTrips implements IoTask {
    private static final long WORDS_FOR_EACH_WORKER = 1L << 40;

    private final ByteBuffer request;
    private final ByteBuffer reply;
    private long firstWord;

    RoundTrips(int bytes, int worker) {
        request = WordPattern.buffer(bytes);
        reply = WordPattern.buffer(bytes);
        firstWord = worker * WORDS_FOR_EACH_WORKER;
        WordPattern.fill(request, firstWord);
    }

    boolean isSending() {
        return request.hasRemaining();
    }

    ByteBuffer buffer() {
        return isSending() ? request : reply;
    }

    @Override
    public boolean advance(int bytes) {
        if (bytes < 0) {
            throw new AssertionError("the server hung up");
        }
        if (reply.hasRemaining()) {
            return false;
        }
        WordPattern.check(reply, firstWord);
        reply.clear();
        WordPattern.fill(request, ++firstWord);
        return true;
    }
}
