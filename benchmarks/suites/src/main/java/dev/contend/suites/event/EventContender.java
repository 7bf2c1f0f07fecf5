package dev.contend.suites.event;

import dev.contend.suites.table.Contender;
import dev.contend.sync.Event;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongFunction;

/** The events of the suite. */
enum EventContender implements Contender {
    EVENT("Event.oneShot(), a new one for each round"),
    EVENT_RESETTABLE("Event.resettable(), two of them in turn"),
    LATCH("new CountDownLatch(1) for each round");

    private final String description;

    EventContender(String description) {
        this.description = description;
    }

    static EventContender labelled(String label) {
        return Contender.labelled(label, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    /** Gives a closed gate for a round's number, once everyone has left the gate of the round before last. */
    LongFunction<EventAdapter> gates() {
        return switch (this) {
            case EVENT -> _ -> new EventAdapter.Ours(Event.oneShot());
            case LATCH -> _ -> new EventAdapter.Latch(new CountDownLatch(1));
            case EVENT_RESETTABLE -> inTurn(Event.resettable(), Event.resettable());
        };
    }

    private static LongFunction<EventAdapter> inTurn(Event.Resettable even, Event.Resettable odd) {
        return round -> {
            Event.Resettable event = round % 2 == 0 ? even : odd;
            event.reset();
            return new EventAdapter.Ours(event);
        };
    }

    /** An event, for one round. */
    interface EventAdapter {
        void open();

        void await() throws InterruptedException;

        record Ours(Event event) implements EventAdapter {
            @Override
            public void open() {
                event.set();
            }

            @Override
            public void await() throws InterruptedException {
                event.await();
            }
        }

        record Latch(CountDownLatch latch) implements EventAdapter {
            @Override
            public void open() {
                latch.countDown();
            }

            @Override
            public void await() throws InterruptedException {
                latch.await();
            }
        }
    }
}
