package dev.contend.process;

import dev.contend.internal.SpinGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What a trace holds of one process, or of a plain thread that started some. */
final class TraceTrack {
    /** A start or a join that the owner of the track made. */
    record Step(Trace.Call call, boolean join, long nanos) {}

    /** A copy that no longer changes. */
    record Past(int id, String name, boolean process, List<Trace.Change> changes, List<Step> steps) {}

    final int id;
    private final boolean process;
    private final long origin;

    /** Not a monitor, which could make a fiber lose its turn for waking another. */
    private final SpinGuard guard = new SpinGuard();

    private final List<Trace.Change> changes = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private volatile String name;

    TraceTrack(int id, String name, boolean process, long origin) {
        this.id = id;
        this.name = name;
        this.process = process;
        this.origin = origin;
    }

    void rename(String name) {
        this.name = name;
    }

    /** Makes a change and records it in one step, so that those of two threads are recorded in their true order. */
    void record(State next, BooleanSupplier change) {
        guard.guard();
        try {
            if (change.getAsBoolean() && (changes.isEmpty() || changes.getLast().state() != next)) {
                changes.add(new Trace.Change(next, System.nanoTime() - origin));
            }
        } finally {
            guard.unguard();
        }
    }

    void step(Trace.Call call, boolean join) {
        guard.guard();
        try {
            steps.add(new Step(call, join, System.nanoTime() - origin));
        } finally {
            guard.unguard();
        }
    }

    Past past() {
        guard.guard();
        try {
            return new Past(id, name, process, List.copyOf(changes), List.copyOf(steps));
        } finally {
            guard.unguard();
        }
    }
}
