package dev.contend.suites.process;

import static java.util.Objects.requireNonNull;

import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.worker.Rounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program of the Savina suite (Imam and Sarkar, 2014), written from its description for processes that meet in rendezvous.
 * It runs from start to end again and again. A member that finds a fault only notes it, since the peers' constructs would
 * leave the others waiting for ever.
 */
abstract class SavinaProgram {
    /** For each member that drives the program, in one run: enough to outweigh starting its thread. */
    static final int REPEATS = 32;

    private final List<RepeatableProcess> members = new ArrayList<>();
    private volatile @Nullable String fault;
    private @Nullable RepeatableProcess whole;

    /** Makes the rendezvous, for one sender and for several. */
    record Links(Supplier<RendezvousAdapter> sole, Supplier<RendezvousAdapter> shared) {}

    /** Of one run. */
    abstract int operations();

    /** After a run, checks what the members have left. */
    abstract void verify();

    final void add(RepeatableProcess member) {
        members.add(member);
    }

    final void require(boolean holds, String otherwise) {
        if (!holds && fault == null) {
            fault = otherwise;
        }
    }

    /** Once, before the first run, since a construct may keep its threads. */
    final void build(Construct construct) {
        whole = construct.parallel(members);
    }

    final Rounds run(long nanos) throws InterruptedException {
        var rounds = new Rounds(nanos, operations(), () -> {
            verify();
            if (fault != null) {
                throw new AssertionError(fault);
            }
        });
        while (rounds.next()) {
            requireNonNull(whole).run();
        }
        return rounds;
    }

    static List<RendezvousAdapter> several(Supplier<RendezvousAdapter> links, int count) {
        return Stream.generate(links).limit(count).toList();
    }
}
