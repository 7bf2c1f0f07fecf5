package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.protocol.mutex.MutexNode;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CausalOrderTest {
    @Test
    void aStepWaitsForTheStepThatSentItsMessageAndHoldsUpItsNodesLaterSteps() {
        var token = new Effect.Sent(2, MutexNode.Command.REQUEST, false);
        var left = new NodeReply.Step(NodeReply.Step.ORDER, List.of(new Effect.Reported(MutexNode.Event.LEFT), token));
        var entered = new NodeReply.Step(1, List.of(new Effect.Reported(MutexNode.Event.ENTERED)));
        var later = new NodeReply.Step(NodeReply.Step.ORDER, List.of());
        var order = new CausalOrder();

        order.arrived(2, entered);
        order.arrived(2, later);
        assertThat(order.take()).isEmpty();

        order.arrived(1, left);
        assertThat(order.take()).contains(new CausalOrder.Due(1, left, Optional.empty()));
        order.sent(1, token);
        assertThat(order.busyLink()).contains(new CausalOrder.Link(1, 2));
        assertThat(order.take()).contains(new CausalOrder.Due(2, entered, Optional.of(token)));
        assertThat(order.take()).contains(new CausalOrder.Due(2, later, Optional.empty()));
        assertThat(order.hasMessagesOnTheWay()).isFalse();
    }
}
