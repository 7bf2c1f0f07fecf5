package dev.contend.suites.mutex;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * A full {@link HashMap} under a lock. A write replaces a key's entry by its next version, so a lost update shows in their
 * sum. It changes no link of the map, which makes an optimistic read safe.
 */
final class SharedCache extends ReadWriteMix {
    /** For a map that needs none. */
    private static final LockAdapter NO_LOCK = new LockAdapter() {
        @Override
        public void write(Runnable section) {
            section.run();
        }

        @Override
        public boolean read(BooleanSupplier section) {
            return section.getAsBoolean();
        }
    };

    private final LockAdapter lock;
    private final Map<String, Entry> entries;
    private final List<String> keys;
    private final Runnable hold;

    private record Entry(String key, long version) {}

    private SharedCache(LockAdapter lock, Map<String, Entry> entries, int size, Runnable hold, int writePercent) {
        super(writePercent);
        this.lock = lock;
        this.entries = entries;
        this.hold = hold;
        keys = IntStream.range(0, size).mapToObj(number -> "user/" + number).toList();
        keys.forEach(key -> entries.put(key, new Entry(key, 0)));
    }

    static SharedCache under(LockAdapter lock, int size, Runnable hold, int writePercent) {
        return new SharedCache(lock, new HashMap<>(), size, hold, writePercent);
    }

    static SharedCache concurrent(int size, Runnable hold, int writePercent) {
        return new SharedCache(NO_LOCK, new ConcurrentHashMap<>(), size, hold, writePercent);
    }

    @Override
    Access accessOf(int worker) {
        return new Client(new SplittableRandom(worker));
    }

    @Override
    void verifyWrites(long writes) {
        long versions = entries.values().stream().mapToLong(Entry::version).sum();
        if (versions != writes) {
            throw new AssertionError("exclusion was broken: " + writes + " writes made " + versions + " versions");
        }
    }

    // Its lambdas are fields, so that an operation allocates none.
    @SuppressWarnings({"UnnecessaryLambda", "ReferenceEquality"})
    private final class Client implements Access {
        private final SplittableRandom random;
        private String key = "";

        private final BiFunction<String, Entry, Entry> nextVersion = (_, old) -> {
            hold.run();
            return new Entry(old.key(), old.version() + 1);
        };
        private final Runnable update = () -> entries.computeIfPresent(key, nextVersion);
        private final BooleanSupplier lookUp = () -> {
            Entry entry = entries.get(key);
            hold.run();
            // Under a lock, the entry cannot have been replaced meanwhile. All look again, so that all do the same
            // work.
            boolean kept = entry == entries.get(key);
            return entry != null && (kept || lock == NO_LOCK);
        };

        Client(SplittableRandom random) {
            this.random = random;
        }

        @Override
        public void write() {
            key = keys.get(random.nextInt(keys.size()));
            lock.write(update);
        }

        @Override
        public boolean read() {
            key = keys.get(random.nextInt(keys.size()));
            return lock.read(lookUp);
        }
    }
}
