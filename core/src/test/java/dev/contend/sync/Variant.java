package dev.contend.sync;

import static dev.contend.sync.Variant.Capability.CANCELS;
import static dev.contend.sync.Variant.Capability.CONDITIONS;
import static dev.contend.sync.Variant.Capability.FIFO;
import static dev.contend.sync.Variant.Capability.PARKS;

import dev.contend.testing.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Every lock, with what it claims to do. A line here enters a lock in all the contract tests. */
@SuppressWarnings("ImmutableEnumChecker") // The factories are stateless and the sets unmodifiable.
enum Variant {
    BARGING(Mutex::create, CANCELS, CONDITIONS, PARKS),
    FAIR(Mutex::fair, CANCELS, CONDITIONS, PARKS, FIFO),
    WRITE_LOCK(() -> Mutex.readWrite().writeLock(), CANCELS),
    TEST_AND_SET(SpinLocks::testAndSet, CANCELS),
    BACKOFF(SpinLocks::backoff, CANCELS),
    TICKET(SpinLocks::ticket, FIFO),
    CLH(SpinLocks::clh, FIFO),
    MCS(SpinLocks::mcs, FIFO);

    enum Capability {
        CANCELS,
        CONDITIONS,
        PARKS,
        FIFO
    }

    private final Supplier<Lock> factory;
    private final Set<Capability> capabilities;

    Variant(Supplier<Lock> factory, Capability... capabilities) {
        this.factory = factory;
        this.capabilities = Set.of(capabilities);
    }

    Lock create() {
        return factory.get();
    }

    boolean has(Capability capability) {
        return capabilities.contains(capability);
    }

    /** The variants that have all the given capabilities, each on each kind of thread. */
    static Stream<Arguments> cases(Capability... needed) {
        return Arrays.stream(values())
                .filter(variant -> variant.capabilities.containsAll(List.of(needed)))
                .flatMap(variant -> Arrays.stream(Threads.values()).map(threads -> Arguments.of(variant, threads)));
    }
}
