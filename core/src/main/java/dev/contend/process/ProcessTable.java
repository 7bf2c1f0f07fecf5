package dev.contend.process;

import dev.contend.internal.Exits;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a process group, by process id. Unless somebody can ask for them all, each is here only from just before its
 * start until its thread is found dead. Keeping them would have the collector copy every thread of a large process group.
 */
final class ProcessTable {
    private final Execution execution;
    final boolean keepsAll;
    private final @Nullable ProcessControl[] processes;
    private volatile boolean cancelled;

    ProcessTable(Execution execution, int size, boolean keepsAll) {
        this.execution = execution;
        this.keepsAll = keepsAll;
        processes = new ProcessControl[size];
        if (keepsAll) {
            make(0, size);
        }
    }

    int size() {
        return processes.length;
    }

    /** Only for a table that keeps all members. */
    @SuppressWarnings("NullAway") // None is null then.
    List<ProcessControl> all() {
        return Arrays.asList(processes);
    }

    /** Call before these members start. */
    void enrol(int from, int to) {
        if (keepsAll) {
            return;
        }
        make(from, to);
        // Either this sees the cancellation, or that sees these members.
        VarHandle.fullFence();
        if (cancelled) {
            forEach(from, to, ProcessControl::cancel);
        }
    }

    private void make(int from, int to) {
        for (int pid = from; pid < to; pid++) {
            processes[pid] = new ProcessControl(execution, pid);
        }
    }

    /** A member that is enrolled and has not been swept. */
    ProcessControl get(int pid) {
        return Objects.requireNonNull(processes[pid]);
    }

    boolean contains(ProcessControl process) {
        return process.pid() < processes.length && process.equals(processes[process.pid()]);
    }

    /** Lets go of those among these members whose threads are dead, and returns how many others there are. */
    int sweep(int from, int to) {
        int left = 0;
        for (int pid = from; pid < to; pid++) {
            Thread thread = get(pid).thread();
            if (thread == null ? get(pid).state() != State.END : thread.isAlive()) {
                left++;
            } else if (!keepsAll) {
                processes[pid] = null;
            }
        }
        return left;
    }

    /** Cancels every member, also those that are enrolled later. */
    void cancel() {
        cancelled = true;
        VarHandle.fullFence();
        forEach(0, processes.length, ProcessControl::cancel);
    }

    private void forEach(int from, int to, Consumer<ProcessControl> action) {
        for (int pid = from; pid < to; pid++) {
            ProcessControl process = processes[pid];
            if (process != null) {
                action.accept(process);
            }
        }
    }

    /** For members that could not be started. */
    void end(int from, int to) {
        forEach(from, to, ProcessControl::end);
    }

    /** Call when all have ended. */
    void awaitExits() {
        for (ProcessControl process : processes) {
            Thread thread = process == null ? null : process.thread();
            if (thread != null) {
                Exits.await(thread);
            }
        }
    }

    LongStream runningThreadIds() {
        return Arrays.stream(processes)
                .flatMap(process ->
                        Stream.ofNullable(process == null || process.state() == State.END ? null : process.thread()))
                .mapToLong(Thread::threadId);
    }
}
