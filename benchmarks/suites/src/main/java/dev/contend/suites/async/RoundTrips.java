package dev.contend.suites.async;

import java.nio.ByteBuffer;

/** Sends messages of {@link Words} and reads each one's echo. No two messages are alike, nor two workers'. */
final class RoundTrips implements Errand {
    private static final long WORDS_FOR_EACH_WORKER = 1L << 40;

    private final ByteBuffer request;
    private final ByteBuffer reply;
    private long firstWord;

    RoundTrips(int bytes, int worker) {
        request = Words.buffer(bytes);
        reply = Words.buffer(bytes);
        firstWord = worker * WORDS_FOR_EACH_WORKER;
        Words.fill(request, firstWord);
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
        Words.check(reply, firstWord);
        reply.clear();
        Words.fill(request, ++firstWord);
        return true;
    }
}
