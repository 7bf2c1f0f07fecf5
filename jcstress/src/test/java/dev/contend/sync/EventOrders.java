package dev.contend.sync;

import static dev.contend.jcstress.Actors.oneOf;
import static dev.contend.jcstress.Actors.waiting;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.contend.internal.SpinPolicy;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Setting happens before seeing the event set; and either a waiter sees the set, or the setter sees the waiter. */
public final class EventOrders {
    private EventOrders() {}

    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE)
    @State
    public static class SetRacesAwait {
        private final Event event = oneOf(Event::oneShot, () -> new Event.Resettable(SpinPolicy.forPartner(false)));
        private int data;

        @Actor
        public void await(I_Result seen) {
            waiting(() -> event.await());
            seen.r1 = data;
        }

        @Actor
        public void set() {
            data = 1;
            event.set();
        }
    }

    /** A waiter that comes in the gap after a reset is woken by the next set. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE)
    @State
    public static class ResetRacesAwait {
        private final Event.Resettable event = new Event.Resettable(SpinPolicy.forPartner(false));
        private int data;

        @Actor
        public void await(I_Result seen) {
            waiting(() -> event.await());
            seen.r1 = data;
        }

        @Actor
        public void setResetAndSet() {
            data = 1;
            event.set();
            event.reset();
            event.set();
        }
    }
}
