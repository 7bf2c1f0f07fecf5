package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import java.util.List;

/** What one transaction does, again from the top after each abort. It begins at {@code start}, and its last step commits. */
record TransactionPlan(long timestamp, double start, List<Step> steps) {
    enum Verb {
        TAKES,
        RELEASES,
        COMMITS
    }

    /** Comes at the time {@code notBefore} or later, and {@code pause} units or more after the step before it is done. */
    record Step(Verb verb, List<Resource> locks, double notBefore, double pause) {
        DeadlockCommand commandFor(Transaction transaction) {
            return switch (verb) {
                case TAKES -> new DeadlockCommand.Take(transaction, locks);
                case RELEASES -> new DeadlockCommand.Drop(transaction, locks);
                case COMMITS -> new DeadlockCommand.Commit(transaction);
            };
        }
    }

    /** Every lock that it takes. */
    List<Resource> claim() {
        return steps.stream()
                .filter(step -> step.verb() == Verb.TAKES)
                .flatMap(step -> step.locks().stream())
                .toList();
    }
}
