package dev.contend.suites.async;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.measure.plan.Workload;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.run.Profile;
import dev.contend.suites.worker.Turn;
import dev.contend.suites.worker.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class AsyncWorkloadsTest {
    private static final long TURN = 3_000_000;
    private static final int WORKERS = 3;

    @TempDir
    Path folder;

    private List<IoTarget> media() throws IOException {
        return List.of(new ScratchFile(folder, 4096), new Loopback(8), new Loopback(65_536));
    }

    @ParameterizedTest
    @EnumSource
    void everyContenderMovesTheRightBytesTurnAfterTurnAndClosesItsChannels(AsyncContender contender) throws Exception {
        assertThat(AsyncContender.labelled(contender.label())).isEqualTo(contender);
        for (IoTarget medium : media()) {
            IoLoad traffic;
            try (medium) {
                traffic = contender.traffic(medium, WORKERS, Work.of("1us"));
                assertThat(folder).isEmptyDirectory();
                assertThat(traffic.run(TURN).allOperations()).isGreaterThanOrEqualTo(WORKERS);
                assertThat(traffic.run(TURN).allOperations()).isGreaterThanOrEqualTo(WORKERS);
            }
            assertThatThrownBy(() -> traffic.run(TURN)).hasStackTraceContaining("java.nio.channels.");
        }
    }

    /** Its transfers claim success, and move nothing. */
    private static final class Idle implements IoTarget {
        private final BlockReads reads = new BlockReads(64, 64, 0);

        private int skip() {
            return reads.buffer().position(64).capacity();
        }

        @Override
        public List<Blocking> blocking(int workers) {
            return List.of(new Blocking(reads, this::skip));
        }

        @Override
        public List<Asynchronous> asynchronous(int workers) {
            return List.of(new Asynchronous(reads, done -> done.completed(skip(), null)));
        }

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @EnumSource
    void catchesATransferThatMovesNothing(AsyncContender contender) {
        assertThatThrownBy(() -> contender.traffic(new Idle(), 1, Work.NONE).run(TURN))
                .hasMessageContaining("wrong bytes");
    }

    @Test
    void catchesAStaleEchoAndAnotherWorkers() {
        var trips = new RoundTrips(16, 0);
        assertThat(echo(trips, 0)).isTrue();

        assertThatThrownBy(() -> echo(trips, 0)).hasMessageContaining("wrong bytes");
        assertThatThrownBy(() -> echo(new RoundTrips(16, 1), 0)).hasMessageContaining("wrong bytes");
    }

    private static boolean echo(RoundTrips trips, long firstWord) {
        trips.buffer().position(16);
        assertThat(trips.advance(16)).isFalse();
        WordPattern.fill(trips.buffer(), firstWord);
        trips.buffer().position(16);
        return trips.advance(16);
    }

    private static Histogram latencies(CoreSharing sharing, long burstNanos) throws InterruptedException {
        Histogram latencies = Turn.newHistogram();
        new UrgentLatency(sharing, 2, burstNanos).run(TURN, latencies::add);
        return latencies;
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"EXECUTOR", "FIBERS_BLOCKING"})
    void everyUrgentEventIsHandled(AsyncContender contender) throws Exception {
        assertThat(latencies(contender.sharing(), 100_000).getTotalCount()).isEqualTo(3);
    }

    @Test
    void everyEventInAStallCountsFromWhenItWasDue() throws Exception {
        long stall = 10 * TURN;
        CoreSharing stalling = (alerts, computations, burstNanos) -> {
            assertThat(alerts.elapsedNanos()).isNotNegative();
            computations.getFirst().burst(burstNanos);
            assertThat(alerts.wereStarved()).isFalse();
            alerts.handle();
            assertThat(alerts.wereStarved()).isTrue();
        };

        Histogram latencies = latencies(stalling, stall);

        assertThat(latencies.getTotalCount()).isEqualTo(3);
        assertThat(latencies.getMinValue()).isGreaterThan((stall - TURN) * 98 / 100);
    }

    @Test
    void catchesAHandlerThatIsEarlyOrNeverRuns() {
        long hour = Duration.ofHours(1).toNanos();
        assertThatThrownBy(new UrgentEvents(hour, hour, new SplittableRandom(1))::handle)
                .hasMessageContaining("early");
        assertThatThrownBy(() -> latencies((_, _, _) -> {}, 1)).hasMessageContaining("never handled");
    }

    @Test
    void catchesAWrongResultOfTheComputation() {
        var computation = new Computation();
        computation.burst(10_000);

        assertThatThrownBy(() -> Computation.check(computation.verifiedSteps(), 0))
                .hasMessageContaining("result is wrong");
        assertThat(computation.verifiedSteps()).isPositive();
    }

    @Test
    void theFullProfileRunsEveryContenderAndRefusesBrokenWords() {
        var suite = new AsyncSuite();
        List<Workload> workloads = suite.workloads(Profile.FULL, 2);
        var odd = new ResultKey(workloads.getFirst().benchmark(), Mode.THROUGHPUT, 1, 1, Map.of("bytes", "100"));

        assertThat(workloads)
                .flatExtracting(Workload::contenders)
                .containsAll(suite.contenders().keySet());
        assertThat(suite.objectionToCase(odd)).contains("needs bytes to be a multiple of 8");
    }
}
