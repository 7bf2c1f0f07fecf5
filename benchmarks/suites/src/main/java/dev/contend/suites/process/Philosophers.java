package dev.contend.suites.process;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Dining philosophers who ask an arbitrator for both forks. Savina's refuses one who must wait; this one answers later,
 * so that every meal takes three messages under any scheduler. An operation is one meal.
 */
final class Philosophers extends SavinaProgram {
    private static final int HUNGRY = 0;
    private static final int DONE = 1;

    private final int seats;
    private final Runnable think;
    private final RendezvousAdapter arbitrator;
    private final List<RendezvousAdapter> answers;

    /** How often each fork has been used. Plain, so that two who eat with one fork lose a count. */
    private final long[] uses;

    Philosophers(int seats, Runnable think, Links links) {
        this.seats = seats;
        this.think = think;
        uses = new long[seats];
        arbitrator = links.shared().get();
        answers = several(links.sole(), seats);
        add(this::arbitrate);
        IntStream.range(0, seats).forEach(seat -> add(() -> dine(seat)));
    }

    private void dine(int seat) throws InterruptedException {
        int right = (seat + 1) % seats;
        for (int meal = 0; meal < REPEATS; meal++) {
            think.run();
            arbitrator.send(2L * seat + HUNGRY);
            require(answers.get(seat).receive() == seat, "a philosopher got another's answer");
            long usesOfLeft = uses[seat];
            long usesOfRight = uses[right];
            think.run();
            uses[seat] = usesOfLeft + 1;
            uses[right] = usesOfRight + 1;
            arbitrator.send(2L * seat + DONE);
        }
    }

    private void arbitrate() throws InterruptedException {
        var hungry = new boolean[seats];
        var eating = new boolean[seats];
        for (int meals = 0; meals < operations(); ) {
            long message = arbitrator.receive();
            int seat = (int) (message / 2);
            if (message % 2 == DONE) {
                eating[seat] = false;
                meals++;
                serve((seat + 1) % seats, hungry, eating);
                serve((seat + seats - 1) % seats, hungry, eating);
            } else {
                hungry[seat] = true;
                serve(seat, hungry, eating);
            }
        }
    }

    private void serve(int seat, boolean[] hungry, boolean[] eating) throws InterruptedException {
        if (hungry[seat] && !eating[(seat + 1) % seats] && !eating[(seat + seats - 1) % seats]) {
            hungry[seat] = false;
            eating[seat] = true;
            answers.get(seat).send(seat);
        }
    }

    @Override
    int operations() {
        return seats * REPEATS;
    }

    @Override
    void verify() {
        require(Arrays.stream(uses).allMatch(count -> count == 2 * REPEATS), "neighbours ate at the same time");
        Arrays.fill(uses, 0);
    }
}
