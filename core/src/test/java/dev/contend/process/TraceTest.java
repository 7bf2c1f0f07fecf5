package dev.contend.process;

import static dev.contend.process.State.AWAIT;
import static dev.contend.process.State.BLOCKED;
import static dev.contend.process.State.END;
import static dev.contend.process.State.READY;
import static dev.contend.process.State.RUN;
import static dev.contend.process.State.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.channel.Channel;
import dev.contend.testing.Models;
import dev.contend.testing.Schedulers;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class TraceTest {
    private static final String AWKWARD = "a \"b\" \\N &lt; \u0001\n\uD83D\uDE00";

    private final Trace trace = Trace.create();

    private static List<State> states(Trace.Timeline timeline) {
        return timeline.changes().stream().map(Trace.Change::state).toList();
    }

    @ParameterizedTest
    @EnumSource(Schedulers.class)
    void recordsEachChangeOfState(Schedulers scheduler) throws Exception {
        Channel<Member> channel = Channel.rendezvous();
        Par.run(
                Execution.fibers(scheduler.get()).traced(trace),
                _ -> {
                    Member sender = channel.receive();
                    sender.wake();
                },
                _ -> {
                    channel.send(Self.member());
                    Self.block();
                });
        assertThat(trace.timelines())
                .map(TraceTest::states)
                .containsExactly(
                        List.of(START, READY, RUN, AWAIT, READY, RUN, END),
                        List.of(START, READY, RUN, BLOCKED, READY, RUN, END));
    }

    @ParameterizedTest
    @EnumSource(Models.class)
    void aSequenceSpansItsPartsInOrderAndAParallelProcessAllItsMembers(Models model) throws Exception {
        Body nap = _ -> Self.sleep(Duration.ofMillis(1));
        Par.run(model.get().traced(trace), _ -> Seq.run(nap, _ -> Par.run(nap, nap)));
        List<long[]> spans = trace.timelines().stream()
                .map(Trace.Timeline::changes)
                .map(changes -> new long[] {
                    changes.getFirst().nanos(), changes.getLast().nanos()
                })
                .toList();
        for (long[] member : spans.subList(3, 5)) {
            assertThat(new long[] {
                        spans.get(0)[0],
                        spans.get(1)[0],
                        spans.get(1)[1],
                        spans.get(2)[0],
                        member[0],
                        member[1],
                        spans.get(2)[1],
                        spans.get(0)[1]
                    })
                    .isSorted();
        }
    }

    private void runATree() throws InterruptedException {
        Thread.currentThread().setName("caller");
        Par.run(
                Execution.FIBERS.traced(trace),
                _ -> {
                    Self.name(AWKWARD);
                    Fork.start(_ -> {}).join();
                },
                _ -> Seq.replicate(2, _ -> {}));
    }

    @Test
    void theFlowGraphJoinsWhatItStarts() throws Exception {
        runATree();
        assertThat(trace.toDot()).contains("label=\"a \\\"b\\\" \\\\N &amp;lt; \uFFFD\\n\uD83D\uDE00\"");
        assertThat(trace.toDot().lines().filter(line -> line.contains("->")).map(line -> line.replaceAll("[ ;]", "")))
                .containsExactlyInAnyOrder(
                        "p3->p3_1",
                        "p3_1->p1",
                        "p3_1->p2",
                        "p3_1->p3_2[style=dashed]",
                        "p1_2->p3_2",
                        "p2_2->p3_2",
                        "p1->p1_1",
                        "p1_1->p4",
                        "p1_1->p1_2",
                        "p4->p1_2",
                        "p2->p2_1",
                        "p2_1->p5",
                        "p5->p6",
                        "p6->p2_2",
                        "p2_1->p2_2[style=dashed]");
    }

    @Test
    void theEventsAreJsonWithEveryStateAndBothEndsOfEveryArrow() throws Exception {
        runATree();
        List<JsonNode> events = new JsonMapper()
                .readTree(trace.toTraceEvents())
                .get("traceEvents")
                .valueStream()
                .toList();
        Function<String, List<JsonNode>> phase = wanted -> events.stream()
                .filter(event -> event.get("ph").asString().equals(wanted))
                .toList();
        assertThat(phase.apply("M"))
                .map(event -> event.at("/args/name").asString())
                .contains(AWKWARD, "caller");
        assertThat(phase.apply("X"))
                .filteredOn(event -> event.get("tid").asInt() == 4)
                .map(event -> event.get("name").asString())
                .containsExactly("START", "READY", "RUN", "END");
        assertThat(phase.apply("s")).hasSize(10).zipSatisfy(phase.apply("f"), (from, to) -> {
            assertThat(to.get("id")).isEqualTo(from.get("id"));
            assertThat(to.get("ts").asDouble())
                    .isGreaterThanOrEqualTo(from.get("ts").asDouble());
        });
    }
}
