package dev.contend.suites.ipc;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Numbered messages of one size. Each is a new array, and whoever receives it checks every byte. */
final class Messages {
    static final int LEAST_BYTES = 2 * Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int WANTS_ECHO_AT = Long.BYTES;
    private static final int PATTERN_AT = WANTS_ECHO_AT + 1;

    private final byte[] pattern;

    Messages(int bytes) {
        pattern = new byte[bytes];
        new SplittableRandom(bytes).nextBytes(pattern);
    }

    byte[] make(long number, boolean wantsEcho) {
        byte[] message = Arrays.copyOf(pattern, pattern.length);
        LONGS.set(message, 0, number);
        message[WANTS_ECHO_AT] = (byte) (wantsEcho ? 1 : 0);
        return message;
    }

    void check(byte[] message, long number) {
        if (message.length != pattern.length
                || !Arrays.equals(message, PATTERN_AT, message.length, pattern, PATTERN_AT, pattern.length)) {
            throw new AssertionError("message " + number + " is damaged or missing");
        }
        long found = (long) LONGS.get(message, 0);
        if (found != number) {
            throw new AssertionError("message " + found + " came in place of " + number);
        }
    }

    /** The partner's part: checks every message, and sends back those that ask for it. */
    void answer(Port port, long first) throws IOException, InterruptedException {
        long number = first;
        // A method for each message, or the compiler would have only a loop that is entered once to work on.
        while (answerOne(port, number)) {
            number++;
        }
    }

    private boolean answerOne(Port port, long number) throws IOException, InterruptedException {
        byte[] message = port.receive();
        if (message.length == 0) {
            return false;
        }
        check(message, number);
        if (message[WANTS_ECHO_AT] != 0) {
            port.send(message);
        }
        return true;
    }
}
