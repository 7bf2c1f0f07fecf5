package dev.contend.harness.measure.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.run.Pairing;
import dev.contend.harness.model.run.Profile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SuitePlannerTest {
    private static final String LOCK = "java.util.concurrent.locks.ReentrantLock";
    private static final String SIZED_QUEUE = "java.util.concurrent.ArrayBlockingQueue";
    private static final String PLAIN_QUEUE = "java.util.concurrent.SynchronousQueue";

    private abstract static class Made implements Suite {
        @Override
        public String question() {
            return "?";
        }

        @Override
        public Pace pace(Profile profile) {
            return Pace.of(profile);
        }

        @Override
        public List<Matchup> matchups() {
            return List.of();
        }
    }

    private static final class Locks extends Made {
        @Override
        public String name() {
            return "locks";
        }

        @Override
        public Map<String, String> contenders() {
            return Map.of("ours", "", "spin", "", "timer", "", "spare", "");
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(Parameter.between("size", "", 0, 9));
        }

        @Override
        public List<Workload> workloads(Profile profile, int cores) {
            return List.of(
                    new Workload("a.L.hold", 2, cores, Map.of("size", "1"), List.of("ours", "spin"), false, 1),
                    new Workload("a.L.late", 2, cores, Map.of(), List.of("timer"), false, 1));
        }

        @Override
        public Pairing pairing(String benchmark) {
            return benchmark.equals("a.L.late") ? Pairing.FORKS : Pairing.LOCKSTEP;
        }

        @Override
        public List<Class<?>> entrantTypes() {
            return List.of(Lock.class);
        }
    }

    private static final class Queues extends Made {
        @Override
        public String name() {
            return "queues";
        }

        @Override
        public Map<String, String> contenders() {
            return Map.of("ours", "", "ring", "");
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(Parameter.between("size", "", 0, 99).or("endless"));
        }

        @Override
        public List<Workload> workloads(Profile profile, int cores) {
            return Stream.of("a.Q.pass", "a.Q.rare")
                    .limit(profile == Profile.QUICK ? 1 : 2)
                    .map(name -> new Workload(name, 2, cores, Map.of("size", "0"), List.of("ours", "ring"), false, 1))
                    .toList();
        }

        @Override
        public List<Class<?>> entrantTypes() {
            return List.of(BlockingQueue.class);
        }

        @Override
        public Optional<String> entrantArgument() {
            return Optional.of("size");
        }

        @Override
        public Optional<String> objectionToCase(ResultKey key) {
            return Optional.of("needs 2 threads").filter(_ -> key.threads() < 2);
        }

        @Override
        public Optional<String> objectionToContender(String contender, ResultKey key) {
            return Optional.of("needs a buffer")
                    .filter(_ ->
                            contender.equals("ring") && key.params().get("size").equals("0"));
        }
    }

    private static Plan plan(Options options) {
        var benchmarks = Stream.of("a.L.hold", "a.L.late", "a.Q.pass", "a.Q.rare")
                .map(name -> new BenchmarkInfo(
                        name,
                        Mode.THROUGHPUT,
                        1,
                        1,
                        Map.of(),
                        1,
                        Pace.of(Profile.QUICK),
                        1,
                        1,
                        List.of(),
                        Duration.ZERO,
                        "",
                        false))
                .toList();
        var catalog = new Catalog(
                Path.of("java"), List.of(), "1.37", "26", "VM", "26", List.of(), options.jvmArgs, 1, benchmarks);
        return SuitePlanner.plan(options.build(), List.of(new Locks(), new Queues()), catalog, 2);
    }

    @Test
    void theSuitesKeepG1UnlessTheUserChoosesACollector() {
        var options = new Options(".*");
        assertThat(plan(options).entries()).allMatch(entry -> entry.jvmArgs().equals(List.of("-XX:+UseG1GC")));

        options.jvmArgs = List.of("-XX:+UseZGC");
        assertThat(plan(options).entries()).allMatch(entry -> entry.jvmArgs().equals(options.jvmArgs));
    }

    private static List<String> entries(Options options) {
        return plan(options).entries().stream()
                .map(PlanEntry::key)
                .map(key -> key.benchmark().substring(4) + " " + key.params().get("impl") + " "
                        + key.params().getOrDefault("size", "-"))
                .toList();
    }

    @Test
    void aProfilesContenderIsDroppedQuietlyWhereItDoesNotFitAndReturnsWhereItDoes() {
        assertThat(entries(new Options("queues"))).containsExactly("pass ours 0");
        assertThat(plan(new Options("queues")).notes()).isEmpty();
        assertThat(entries(new Options("queues").param("size", "8"))).containsExactly("pass ours 8", "pass ring 8");
    }

    @Test
    void allContendersEnterWhereTheyFitWithoutANote() {
        var options = new Options("locks").param("impl", "all");

        assertThat(entries(options))
                .containsExactlyInAnyOrder(
                        "hold ours 1", "hold spin 1", "hold spare 1", "late timer -", "late spare -");
        assertThat(plan(options).notes()).isEmpty();
    }

    @Test
    void workIsATimeOrANumberOfTokens() {
        Parameter work = Parameter.work("hold", "");

        assertThat(List.of("0", "200", "500ns", "1.5us", "20 \u00b5s", "10ms")).allMatch(work::allows);
        assertThat(List.of("", "1.5", "-1ns", "11ms", "1s", "ns", "2000000")).noneMatch(work::allows);
        assertThat(Parameter.time("timeout", "").allows("200")).isFalse();
    }

    @Test
    void aSuiteChoosesThePairingOfEachBenchmark() {
        assertThat(plan(new Options("locks")).entries())
                .extracting(PlanEntry::pairing)
                .containsExactly(Pairing.LOCKSTEP, Pairing.LOCKSTEP, Pairing.FORKS);
    }

    @Test
    void aBenchmarkThatOnlyTheFullProfileHasRunsWhenItIsNamed() {
        assertThat(entries(new Options("rare"))).containsExactly("rare ours 0");
        assertThat(entries(new Options("queues", "rare"))).containsExactly("pass ours 0", "rare ours 0");
    }

    @Test
    void eachSuiteTakesTheValuesThatItKnows() {
        assertThat(entries(new Options().param("size", "5", "endless").param("impl", "ours")))
                .containsExactly("hold ours 5", "pass ours 5", "pass ours endless");
    }

    @Test
    void casesForWhichNoValueIsLeftAreLeftOutWithANote() {
        var options = new Options().param("size", "50");

        assertThat(entries(options)).containsExactly("late timer -", "pass ours 50", "pass ring 50");
        assertThat(plan(options).notes()).singleElement().asString().contains("-p size", "locks");
    }

    @Test
    void aContenderGoesToItsOwnBenchmarksOrToAllIfNoProfileHasIt() {
        var options = new Options().param("impl", "timer", "spare");

        assertThat(entries(options)).containsExactly("hold spare 1", "late timer -", "late spare -");
        assertThat(String.join("\n", plan(options).notes())).contains("timer is no contender in L.hold", "queues");
    }

    @Test
    void aUsersClassJoinsTheSuiteOfItsInterfaceWhereItCanBeConstructed() {
        var options = new Options("hold", "pass").param("impl", "spin").param("size", "0", "4");
        options.impls = List.of(LOCK, SIZED_QUEUE, PLAIN_QUEUE);

        assertThat(entries(options))
                .containsExactlyInAnyOrder(
                        "hold spin 0",
                        "hold spin 4",
                        "hold " + LOCK + " 0",
                        "hold " + LOCK + " 4",
                        "pass " + SIZED_QUEUE + " 4",
                        "pass " + PLAIN_QUEUE + " 0",
                        "pass " + PLAIN_QUEUE + " 4");
        assertThat(plan(options).notes()).singleElement().asString().contains(SIZED_QUEUE, "positive size");
    }

    @Test
    void aClassNamedAsAContenderStaysOutOfOtherSuites() {
        var options = new Options("hold", "pass").param("impl", LOCK);
        options.impls = List.of(LOCK);

        assertThat(entries(options)).containsExactly("hold " + LOCK + " 1");
    }

    @Test
    void whatCanRunNowhereIsRefusedWithTheReason() {
        assertRefused(new Options("queues").param("impl", "ring"), "ring needs a buffer");
        assertRefused(new Options("queues").param("impl", "spin"), "'spin' is not one of its values");
        assertRefused(new Options("queues").param("size", "100"), "a whole number from 0 to 99, or endless");

        var alone = new Options("queues");
        alone.threads = List.of(1);
        assertRefused(alone, "Q.pass needs 2 threads");

        var misplaced = new Options("queues");
        misplaced.impls = List.of(LOCK);
        assertRefused(misplaced, "must implement or extend java.util.concurrent.BlockingQueue");
        misplaced.impls = List.of("java.util.concurrent.TransferQueue");
        assertRefused(misplaced, "or one that takes the size as an int");
    }

    private static void assertRefused(Options options, String reason) {
        assertThatThrownBy(() -> plan(options))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }
}
