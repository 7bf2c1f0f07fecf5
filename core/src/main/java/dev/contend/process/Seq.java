package dev.contend.process;

import dev.contend.internal.Failures;
import dev.contend.internal.Waiter;
import dev.contend.process.ProcessGroup.Constructor;
import java.util.List;

/**
 * Runs processes one after the other. The first failure ends the sequence and is thrown as {@link Par} throws it; so does
 * an interrupt, at the next wait or between two members.
 *
 * <p>The members run on the caller's thread. With an {@link Execution} they run in one new process of that kind instead.
 */
public final class Seq {
    private Seq() {}

    public static void run(Body... bodies) throws InterruptedException {
        runHere(Bodies.of(bodies));
    }

    public static void run(Execution execution, Body... bodies) throws InterruptedException {
        runApart(execution, Bodies.of(bodies));
    }

    public static void run(List<? extends Body> bodies) throws InterruptedException {
        runHere(Bodies.of(bodies));
    }

    public static void run(Execution execution, List<? extends Body> bodies) throws InterruptedException {
        runApart(execution, Bodies.of(bodies));
    }

    /** Runs {@code count} copies of one body, which differ in their process ids. */
    public static void replicate(int count, Body body) throws InterruptedException {
        runHere(Bodies.copies(count, body));
    }

    /** Runs {@code count} copies of one body, which differ in their process ids. */
    public static void replicate(Execution execution, int count, Body body) throws InterruptedException {
        runApart(execution, Bodies.copies(count, body));
    }

    private static void runApart(Execution execution, List<Body> bodies) throws InterruptedException {
        Par.run(execution, _ -> {
            Self.name("sequence");
            runHere(bodies);
        });
    }

    private static void runHere(List<Body> bodies) throws InterruptedException {
        Execution execution = Execution.inherited().completed();
        Trace.Call call = execution.trace == null ? null : execution.trace.started(Constructor.SEQ, List.of());
        try {
            for (int pid = 0; pid < bodies.size(); pid++) {
                Waiter.checkInterrupt();
                ProcessControl member = new ProcessControl(execution, pid);
                if (call != null) {
                    call.add(member);
                }
                runOne(member, bodies.get(pid));
            }
        } finally {
            if (call != null) {
                call.joined();
            }
        }
    }

    private static void runOne(ProcessControl member, Body body) throws InterruptedException {
        Thread borrowed = Thread.currentThread();
        String ownName = borrowed.getName();
        Throwable failure = member.live(body);
        member.end();
        if (!ownName.equals(borrowed.getName())) {
            borrowed.setName(ownName);
        }
        if (member.wasCancelledAlone()) {
            // The thread is the caller's, and the interrupt was for this member.
            Thread.interrupted();
            failure = failure == null
                    ? null
                    : Failures.besideCancellation(failure).stream().findFirst().orElse(null);
        }
        if (failure instanceof InterruptedException interrupt) {
            throw interrupt;
        }
        if (failure != null) {
            throw Failures.unchecked(failure);
        }
    }
}
