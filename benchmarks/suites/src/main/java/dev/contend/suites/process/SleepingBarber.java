package dev.contend.suites.process;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.IntStream;

/** Customers who come back later if the waiting room is full, and one barber. An operation is one haircut. */
final class SleepingBarber extends SavinaProgram {
    /** To the room, in place of a customer's number. */
    private static final long NEXT = -2;

    /** To a customer, in place of the number of haircuts that the barber has given that customer. */
    private static final long FULL = 0;

    private final int customers;
    private final Runnable think;
    private final RendezvousAdapter room;
    private final RendezvousAdapter chair;
    private final List<RendezvousAdapter> answers;
    private int haircuts;

    SleepingBarber(int customers, Runnable think, Links links) {
        this.customers = customers;
        this.think = think;
        room = links.shared().get();
        chair = links.sole().get();
        answers = several(links.shared(), customers);
        add(this::seat);
        add(this::cut);
        IntStream.range(0, customers).forEach(customer -> add(() -> visit(customer)));
    }

    private void visit(int customer) throws InterruptedException {
        for (int had = 0; had < REPEATS; ) {
            think.run();
            room.send(customer);
            long answer = answers.get(customer).receive();
            if (answer != FULL) {
                require(answer == ++had, "a customer and the barber disagree on the number of haircuts");
            }
        }
    }

    /** The waiting room, with a seat for every second customer. */
    private void seat() throws InterruptedException {
        var waiting = new ArrayDeque<Long>();
        boolean barberSleeps = false;
        for (int served = 0; served < operations() || !barberSleeps; ) {
            long message = room.receive();
            if (message == NEXT) {
                barberSleeps = true;
            } else if (waiting.size() < customers / 2) {
                waiting.add(message);
            } else {
                answers.get((int) message).send(FULL);
            }
            if (barberSleeps && !waiting.isEmpty()) {
                barberSleeps = false;
                chair.send(waiting.remove());
                served++;
            }
        }
        chair.send(RendezvousAdapter.END);
    }

    private void cut() throws InterruptedException {
        var given = new int[customers];
        room.send(NEXT);
        for (long customer = chair.receive(); customer != RendezvousAdapter.END; customer = chair.receive()) {
            think.run();
            haircuts++;
            answers.get((int) customer).send(++given[(int) customer]);
            room.send(NEXT);
        }
    }

    @Override
    int operations() {
        return customers * REPEATS;
    }

    @Override
    void verify() {
        require(haircuts == operations(), "haircuts were lost or repeated");
        haircuts = 0;
    }
}
