package dev.contend.ipc;

import dev.contend.internal.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Ends the processes that a child has started. */
final class Descendants {
    /** Also bounds the wait for an orphan that has died but that nobody collects, and so looks alive. */
    private static final Duration TIME_TO_END = Duration.ofMillis(500);

    private Descendants() {}

    /** Asks them to end, and kills those that do not. */
    static void end(List<ProcessHandle> processes) {
        processes.forEach(ProcessHandle::destroy);
        awaitEnd(processes);
        kill(processes);
    }

    static void kill(List<ProcessHandle> processes) {
        List<ProcessHandle> all = processes.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        awaitEnd(all);
    }

    private static void awaitEnd(List<ProcessHandle> processes) {
        boolean interrupted = Thread.interrupted();
        try {
            new LockPoller()
                    .await(() -> processes.stream().noneMatch(ProcessHandle::isAlive), Deadline.after(TIME_TO_END));
        } catch (InterruptedException _) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
