package dev.contend.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.contend.sync.Event;
import dev.contend.testing.Models;
import dev.contend.testing.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The model's laws, on random trees of constructors. */
class LawsTest {
    /** How an inner node runs its children. */
    private interface Composer {
        void run(long seed, int count, Body body) throws InterruptedException;
    }

    private static Execution anywhere(long seed) {
        return List.of(Models.values())
                .get(Math.floorMod(seed, Models.values().length))
                .get();
    }

    private static long fold(long seed, int depth, Composer composer) throws InterruptedException {
        long[] parts = new SplittableRandom(seed)
                .longs(depth == 0 ? 0 : Math.floorMod(seed, 5))
                .toArray();
        composer.run(seed >> 8, parts.length, pid -> {
            Self.yield();
            parts[pid] = pid + fold(parts[pid], depth - 1, composer);
        });
        return Arrays.stream(parts).reduce(seed, (sum, part) -> 31 * sum + part);
    }

    @Property(tries = 30, seed = "6")
    void independentProcessesGiveTheSameResultUnderEveryConstructor(@ForAll long seed) throws Exception {
        long sequential = fold(seed, 3, (_, count, body) -> Seq.replicate(count, body));
        Composer par = (choice, count, body) -> Par.replicate(anywhere(choice), count, body);
        Composer fork = (choice, count, body) ->
                Fork.replicate(anywhere(choice), count, body).join();
        assertThat(Threads.PLATFORM.call(() -> fold(seed, 3, par)).join()).isEqualTo(sequential);
        assertThat(Threads.PLATFORM.call(() -> fold(seed, 3, fork)).join()).isEqualTo(sequential);
    }

    @Property(tries = 60, seed = "6")
    void noThreadOutlivesItsParWhateverFails(@ForAll long seed) throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        List<Thread> survivors = Threads.PLATFORM
                .call(() -> {
                    Thread caller = Thread.currentThread();
                    Throwable thrown = catchThrowable(() -> grow(seed, 2, true, caller, threads));
                    List<Thread> alive =
                            threads.stream().filter(Thread::isAlive).toList();
                    assertThat(thrown).isNotNull();
                    return alive;
                })
                .join();
        assertThat(threads).hasSizeGreaterThanOrEqualTo(3);
        assertThat(survivors).isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("contend-carrier"));
    }

    /** One leaf is doomed to fail, in one of four ways. The others end, wait for ever or are suspended. */
    private static void grow(long seed, int depth, boolean doomed, Thread caller, Set<Thread> threads)
            throws Exception {
        SplittableRandom random = new SplittableRandom(seed);
        if (depth > 0) {
            long[] seeds = random.longs(3).toArray();
            int heir = random.nextInt(seeds.length);
            Par.replicate(anywhere(random.nextLong()), seeds.length, pid -> {
                threads.add(Thread.currentThread());
                grow(seeds[pid], depth - 1, doomed && pid == heir, caller, threads);
            });
            return;
        }
        switch (doomed ? random.nextInt(4) : 4 + random.nextInt(3)) {
            case 0 -> throw new java.io.IOException();
            case 1 -> throw new StackOverflowError();
            case 2 -> throw new InterruptedException();
            case 3 -> {
                caller.interrupt();
                Self.block();
            }
            case 4 -> Event.oneShot().await();
            case 5 -> Self.block();
            default -> Self.yield();
        }
    }
}
