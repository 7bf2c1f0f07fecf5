package dev.contend;

import dev.contend.internal.Waiter;
import dev.contend.sync.Mutex;
import java.util.List;

/** A planted bug: its signatures mention types that users of this package alone could not name. */
public interface Leaky extends Iterable<Mutex> {
    List<Waiter> waiters();

    void accept(ArchitectureTest notPublic);
}
