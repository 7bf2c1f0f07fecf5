package dev.contend.suites.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.WindowTimer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows the suites' checks the faults that a channel may have. */
class VerificationTest {
    private static final int BACKLOG = 4096;
    private static final int SENT = 2000;

    /** What a broken channel does to the elements of one sender. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    enum Fault {
        LOSES_ONE(sent -> sent.remove(1500)),
        LOSES_THE_LAST(List::removeLast),
        LOSES_A_WHOLE_CYCLE(
                sent -> sent.subList(100, 100 + NumberingSender.CYCLE).clear()),
        REPEATS_ONE(sent -> sent.add(1501, sent.get(1500))),
        SWAPS_TWO(sent -> Collections.swap(sent, 1500, 1502)),
        READS_A_SLOT_OF_THE_LAST_LAP(sent -> sent.set(1500, sent.get(1500 - 1024))),
        GIVES_ONE_TO_TWO_RECEIVERS_AND_LOSES_THE_NEXT(sent -> sent.set(1501, sent.get(1500)));

        private final Consumer<List<Element>> damage;

        Fault(Consumer<List<Element>> damage) {
            this.damage = damage;
        }
    }

    private static Flow flow(int receivers) {
        return receivers == 1
                ? new SoleFlow(1, BACKLOG, new WindowTimer())
                : new SharedFlow(1, receivers, BACKLOG, new WindowTimer());
    }

    /** Deals the elements out to the receivers in turn. */
    private static void deliver(Flow flow, Consumer<List<Element>> damage) {
        var sent = new ArrayList<>(
                Stream.generate(flow.senders().getFirst()::next).limit(SENT).toList());
        damage.accept(sent);
        for (int index = 0; index < sent.size(); index++) {
            assertThat(flow.receivers().get(index % flow.receivers().size()).test(sent.get(index)))
                    .isTrue();
        }
        flow.verify();
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aFaultIsFoundWithOneReceiverAndWithSeveral(Fault fault) {
        for (int receivers = 1; receivers <= 2; receivers++) {
            deliver(flow(receivers), _ -> {});
            Flow flow = flow(receivers);

            assertThatThrownBy(() -> deliver(flow, fault.damage))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("element");
        }
    }

    @ParameterizedTest
    @EnumSource(Topology.class)
    void aChannelThatRepeatsElementsFailsEveryShape(Topology shape) {
        Supplier<ChannelNetwork<?>> stuttering = () -> new ThreadNetwork<>(
                ThreadKind.VIRTUAL,
                _ -> pipe((queue, message) ->
                        queue.addAll(Collections.nCopies(message == Element.END ? 1 : 2, message))));

        assertThatThrownBy(() -> Turns.untilTimed(shape, 4, stuttering))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("repeated");
    }

    @Test
    void aFailedCheckInACoroutineIsThrown() {
        var network = new KotlinNetwork(Capacity.RENDEZVOUS, false);
        var channel = network.channel(SharedEnds.ONE_TO_ONE);
        network.send(() -> new Element(0, 7), channel);
        network.receive(channel, flow(1).receivers().getFirst());

        assertThatThrownBy(() -> network.start().await())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("out of order");
    }

    @Test
    void aSenderWaitsOnceItsBacklogIsOnItsWayUntilTheFirstElementArrives() {
        Flow flow = flow(1);
        Sender sender = flow.senders().getFirst();
        Element first = sender.next();
        for (int sent = 1; sent <= BACKLOG; sent++) {
            assertThat(sender.overdue()).isNull();
            sender.next();
        }
        var overdue = sender.overdue();

        assertThat(overdue).isNotDone();
        assertThat(flow.receivers().getFirst().test(first)).isTrue();
        assertThat(overdue).isDone();
    }

    private static Pipe pipe(BiConsumer<BlockingQueue<Element>, Element> send) {
        var queue = new LinkedBlockingQueue<Element>();
        return new Pipe() {
            @Override
            public void send(Element message) {
                send.accept(queue, message);
            }

            @Override
            public Element receive() throws InterruptedException {
                return queue.take();
            }
        };
    }
}
