package dev.contend.suites.process;

import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.worker.RanOnceCheck;
import dev.contend.suites.worker.Rounds;
import dev.contend.suites.worker.ThreadKind;
import java.util.ArrayList;
import java.util.List;

/** Members that do not communicate, under one construct or a tree of them. An operation is one leaf. */
final class ProcessTree {
    private final Construct construct;
    private final int leaves;
    private final int branches;
    private final Runnable think;
    private final RanOnceCheck ranOnce;
    private final RepeatableProcess root;

    /** With as many branches as leaves it is flat. Each leaf runs {@code think}. */
    ProcessTree(Construct construct, int leaves, int branches, Runnable think) {
        this.construct = construct;
        this.leaves = leaves;
        this.branches = branches;
        this.think = think;
        ranOnce = new RanOnceCheck(leaves);
        root = construct.parallel(children(0, leaves));
    }

    Rounds run(ThreadKind caller, long nanos) throws InterruptedException {
        var rounds = new Rounds(nanos, leaves, ranOnce::endRound);
        caller.run(() -> {
            while (rounds.next()) {
                root.run();
            }
            return true;
        });
        return rounds;
    }

    private List<RepeatableProcess> children(int first, int count) {
        int parts = Math.min(branches, count);
        var children = new ArrayList<RepeatableProcess>(parts);
        int next = first;
        for (int part = 0; part < parts; part++) {
            int size = count / parts + (part < count % parts ? 1 : 0);
            children.add(size == 1 ? leaf(next) : construct.nested(children(next, size)));
            next += size;
        }
        return children;
    }

    private RepeatableProcess leaf(int number) {
        return () -> {
            think.run();
            ranOnce.answer(number);
        };
    }
}
