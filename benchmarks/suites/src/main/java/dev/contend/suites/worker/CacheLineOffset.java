package dev.contend.suites.worker;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Varies where in a cache line the calling thread's next object begins. */
public final class CacheLineOffset {
    private static final int WORDS_OF_A_LINE = 8;

    /** Kept, or the compiler would not allocate it. */
    @SuppressWarnings("UnusedVariable")
    private static volatile long @Nullable [] filler;

    private CacheLineOffset() {}

    public static void vary() {
        filler = new long[ThreadLocalRandom.current().nextInt(WORDS_OF_A_LINE)];
    }
}
