package dev.contend.process;

import dev.contend.internal.WaitHook;
import dev.contend.process.ProcessGroup.Constructor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A record of who started and joined whom, and of each change of state. Give it to {@link Execution#traced}. It grows
 * with every wait and forgets nothing, so trace short runs. It may be read or written at any time.
 */
public final class Trace {
    /** A process entered a state this many nanoseconds after the trace was made. */
    public record Change(State state, long nanos) {}

    /**
     * One process so far.
     *
     * @param name what it called itself, or else {@code process} and its process id
     */
    public record Timeline(String name, List<Change> changes) {
        public Timeline {
            changes = List.copyOf(changes);
        }
    }

    /** One use of a constructor. */
    final class Call {
        final Constructor constructor;
        final Queue<TraceTrack> members = new ConcurrentLinkedQueue<>();

        private Call(Constructor constructor) {
            this.constructor = constructor;
        }

        void add(ProcessControl member) {
            TraceTrack track = Objects.requireNonNull(member.track);
            members.add(track);
            track.record(State.START, () -> true);
        }

        void joined() {
            callersTrack().step(this, true);
        }
    }

    private final long origin = System.nanoTime();
    private final AtomicInteger ids = new AtomicInteger();
    private final Queue<TraceTrack> tracks = new ConcurrentLinkedQueue<>();
    private final Map<Long, TraceTrack> outsiders = new ConcurrentHashMap<>();

    private Trace() {}

    public static Trace create() {
        return new Trace();
    }

    /** Every process, in the order in which they were made. */
    public List<Timeline> timelines() {
        return past().stream()
                .filter(TraceTrack.Past::process)
                .map(track -> new Timeline(track.name(), track.changes()))
                .toList();
    }

    /** The process flow graph in Graphviz's DOT language. */
    public String toDot() {
        return FlowGraph.of(past());
    }

    /** Each process's states over time as Trace Event JSON, which Perfetto opens, with arrows for starts and joins. */
    public String toTraceEvents() {
        List<TraceTrack.Past> past = past();
        return TraceEvents.of(past, System.nanoTime() - origin);
    }

    /** Writes {@link #toDot} in UTF-8, replacing the file. */
    public void writeDot(Path file) throws IOException {
        Files.writeString(file, toDot());
    }

    /** Writes {@link #toTraceEvents} in UTF-8, replacing the file. */
    public void writeTraceEvents(Path file) throws IOException {
        Files.writeString(file, toTraceEvents());
    }

    private List<TraceTrack.Past> past() {
        return tracks.stream().map(TraceTrack::past).toList();
    }

    TraceTrack newTrack(int pid) {
        return newTrack("process " + pid, true);
    }

    private TraceTrack newTrack(String name, boolean process) {
        TraceTrack track = new TraceTrack(ids.incrementAndGet(), name, process, origin);
        tracks.add(track);
        return track;
    }

    Call started(Constructor constructor, List<ProcessControl> members) {
        Call call = new Call(constructor);
        callersTrack().step(call, false);
        members.forEach(call::add);
        return call;
    }

    private TraceTrack callersTrack() {
        if (WaitHook.current() instanceof ProcessControl caller && equals(caller.execution.trace)) {
            return Objects.requireNonNull(caller.track);
        }
        Thread thread = Thread.currentThread();
        String name = thread.getName().isEmpty() ? "thread " + thread.threadId() : thread.getName();
        return outsiders.computeIfAbsent(thread.threadId(), _ -> newTrack(name, false));
    }
}
