package dev.contend.suites.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SimulationTest {
    @Test
    void theBareLoopTakesEveryEventInOrder() {
        assertThat(BareLoop.run(10_000, 1)).isEqualTo(10_000);
        assertThat(BareLoop.run(10_000, 500)).isEqualTo(10_000);
        assertThat(BareLoop.run(10, 500)).isEqualTo(10);
    }

    @Test
    void aTokenRingHasOneMessageInFlightAndRepeatsItself() {
        Simulation simulation = new Simulation("token-ring", 100, 5_000);

        assertThat(simulation.meanInFlight()).isOne();
        assertThat(simulation.run()).isEqualTo(simulation.messages()).isBetween(4_900L, 5_100L);
    }

    @Test
    void aBroadcastHasManyInFlight() {
        assertThat(new Simulation("bully", 30, 5_000).meanInFlight()).isGreaterThan(30);
    }
}
