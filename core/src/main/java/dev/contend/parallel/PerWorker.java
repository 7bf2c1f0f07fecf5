package dev.contend.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One value for each worker of a run, made by that worker when it first needs it. */
final class PerWorker<V> {
    private final AtomicReferenceArray<@Nullable V> values;
    private final Supplier<V> maker;

    PerWorker(Workers workers, Supplier<V> maker) {
        this.maker = maker;
        values = new AtomicReferenceArray<>(workers.count());
    }

    V of(int worker) {
        V value = values.getPlain(worker);
        if (value == null) {
            value = maker.get();
            values.setPlain(worker, value);
        }
        return value;
    }

    /** Call after the run. */
    List<V> made() {
        var made = new ArrayList<V>();
        for (int worker = 0; worker < values.length(); worker++) {
            V value = values.getPlain(worker);
            if (value != null) {
                made.add(value);
            }
        }
        return made;
    }
}
