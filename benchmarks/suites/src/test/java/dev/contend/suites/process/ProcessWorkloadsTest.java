package dev.contend.suites.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.suites.process.Construct.RepeatableProcess;
import dev.contend.suites.process.ProcessContender.ExecutorConstruct;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ProcessWorkloadsTest {
    private static final long NANOS = 2_000_000;

    @ParameterizedTest
    @EnumSource
    void everyContenderRunsAFlatFamilyAndAnUnevenTreeAgainAndAgain(ProcessContender contender)
            throws InterruptedException {
        for (int branches : List.of(11, 3)) {
            try (Construct construct = contender.construct()) {
                var family = new ProcessTree(construct, 11, branches, Work.of("10"));

                assertThat(family.run(ThreadKind.PLATFORM, 0).operations()).isEqualTo(11);
                assertThat(family.run(ThreadKind.VIRTUAL, 0).operations()).isEqualTo(11);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "FORK_JOIN_POOL")
    void everyContenderRunsBothCircuits(ProcessContender contender) throws InterruptedException {
        for (MessageLoop circuit : List.of(new CommsTime(), new Ring(2, Work.NONE), new Ring(5, Work.NONE))) {
            try (Construct construct = contender.construct()) {
                assertThat(circuit.run(construct, contender::link, NANOS).allOperations())
                        .isGreaterThanOrEqualTo(2);
            }
        }
    }

    private static List<SavinaProgram> programs(int members, SavinaProgram.Links links) {
        Work think = Work.of("100ns");
        return List.of(
                new Philosophers(members, think, links),
                new SleepingBarber(members, think, links),
                new Banking(members, think, links),
                new Sieve(members, think, links));
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "FORK_JOIN_POOL")
    void everyContenderRunsEveryProgramAgainAndAgain(ProcessContender contender) throws InterruptedException {
        for (int members : List.of(2, 5)) {
            for (SavinaProgram program :
                    programs(members, new SavinaProgram.Links(contender::link, contender::sharedLink))) {
                try (Construct construct = contender.construct()) {
                    program.build(construct);
                    assertThat(program.run(0).operations())
                            .isPositive()
                            .isEqualTo(program.run(0).operations());
                }
            }
        }
    }

    @Test
    void aProgramWhoseMembersDoNotRunIsFound() {
        for (SavinaProgram program :
                programs(3, new SavinaProgram.Links(RendezvousAdapter::ofChannel, RendezvousAdapter::ofChannel))) {
            program.build(_ -> () -> {});
            assertThatThrownBy(() -> program.run(0)).isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void aTreeHasAConstructForEachInnerNode() throws InterruptedException {
        var sizes = new ArrayList<Integer>();
        Construct counting = members -> {
            sizes.add(members.size());
            return inSequence(members);
        };
        new ProcessTree(counting, 1000, 10, Work.NONE).run(ThreadKind.VIRTUAL, 0);

        assertThat(sizes).hasSize(111).containsOnly(10);
    }

    @Test
    void aMemberThatIsSkippedOrRunTwiceIsFound() {
        Construct skipping = members -> inSequence(members.subList(1, members.size()));
        Construct repeating = members -> inSequence(List.of(inSequence(members), members.getLast()));

        assertThatThrownBy(() -> new ProcessTree(skipping, 9, 3, Work.NONE).run(ThreadKind.VIRTUAL, 0))
                .hasMessageContaining("had run 0 times");
        assertThatThrownBy(() -> new ProcessTree(repeating, 9, 9, Work.NONE).run(ThreadKind.VIRTUAL, 0))
                .hasMessageContaining("had run 2 times");
    }

    private static RepeatableProcess inSequence(List<RepeatableProcess> members) {
        return () -> members.forEach(RepeatableProcess::runUnchecked);
    }

    @Test
    void aLinkThatDeliversAStaleNumberIsFound() {
        Supplier<RendezvousAdapter> stale = () -> {
            RendezvousAdapter sound = RendezvousAdapter.ofChannel();
            return new RendezvousAdapter(value -> sound.send(value == 1 ? 0 : value), sound::receive);
        };
        for (MessageLoop circuit : List.of(new CommsTime(), new Ring(3, Work.NONE))) {
            assertThatThrownBy(() -> circuit.run(new ExecutorConstruct(), stale, NANOS))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("1 was due, and 0 came");
        }
    }

    @Test
    void platformThreadsAndThePoolAreKeptFromWhatTheyCannotRun() {
        var suite = new ProcessSuite();

        assertThat(suite.objectionToContender("jcsp", key("flat", 1000))).isEmpty();
        assertThat(suite.objectionToContender("jcsp", key("flat", 1001)).orElseThrow())
                .contains("at most 1000");
        assertThat(suite.objectionToContender("par-virtual", key("flat", 100_000)))
                .isEmpty();
        assertThat(suite.objectionToContender("fork-join-pool", key("threadRing", 2)))
                .isPresent();
        assertThat(suite.objectionToCase(key("flat", 100_001))).isPresent();
    }

    private static ResultKey key(String method, int members) {
        return new ResultKey(ProcessBenchmark.class.getName() + "." + method, Mode.THROUGHPUT, members, 1, Map.of());
    }
}
