package dev.contend.harness.measure.lockstep;

import static dev.contend.harness.measure.lockstep.ScriptedRun.contenders;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.contend.harness.measure.os.Machine;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.run.Pairing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The rules of lockstep, seen from inside real forks. */
@EnabledOnOs(OS.LINUX)
class LockstepTest {
    private static final Machine MACHINE = Machine.current();

    @TempDir
    static Path scratch;

    private static ScriptedRun three;

    @BeforeAll
    static void runThreeContenders() throws Exception {
        three = ScriptedRun.of(contenders("steady", "busy", "climbs"), MACHINE, scratch);
    }

    @Test
    void waitingForksAreStopped() {
        assertThat(three.events(" partner MEASUREMENT ")).isNotEmpty().allMatch(event -> event.endsWith("T (stopped)"));
    }

    @Test
    void setUpTeardownAndExitStayOutOfTheOthersTurns() {
        String inTurn = null;
        for (String event : three.trace().stream()
                .dropWhile(line -> !line.endsWith("begin MEASUREMENT"))
                .toList()) {
            String who = event.substring(0, event.indexOf(' '));
            assertThat(who).isEqualTo(inTurn == null ? who : inTurn);
            inTurn = event.contains(" begin ") ? who : event.endsWith(" end") ? null : inTurn;
        }
        assertThat(three.events(" teardown")).hasSize(3);
        assertThat(three.trace().reversed().subList(0, 3)).allMatch(event -> event.endsWith(" exit"));
    }

    @Test
    void eachRoundHasOneTurnOfEachInAnOrderThatTheSeedDecides() throws Exception {
        List<String> turns = withoutRetakes(three);
        // Between two turns of one fork come at most two of each other.
        assertThat(turns.stream().gather(Gatherers.windowSliding(5)))
                .allSatisfy(window -> assertThat(Set.copyOf(window)).hasSize(3));
        assertThat(turns.stream().gather(Gatherers.windowFixed(3)).limit(6).distinct())
                .hasSizeGreaterThan(1);

        var again = ScriptedRun.of(contenders("steady", "busy", "climbs"), MACHINE, scratch);
        assertThat(withoutRetakes(again).subList(0, 20)).isEqualTo(turns.subList(0, 20));
    }

    /** Whether a turn is taken again depends on the machine. */
    private static List<String> withoutRetakes(ScriptedRun run) {
        List<String> turns = run.events("begin MEASUREMENT");
        return IntStream.range(0, turns.size())
                .filter(turn -> turn == 0 || !turns.get(turn).equals(turns.get(turn - 1)))
                .mapToObj(turns::get)
                .toList();
    }

    @Test
    void aWarmUpEndsByItselfWhenSteadyAndIsFlaggedAtItsLimit() throws Exception {
        var steady = contenders("steady");
        steady.turn = Duration.ofMillis(20);
        steady.warmupLimit = Duration.ofMinutes(1);
        assertThat(ScriptedRun.of(steady, MACHINE, scratch).result("steady", 1).isCold())
                .isFalse();

        var climbs = contenders("climbs");
        climbs.turn = Duration.ofMillis(20);
        climbs.warmupLimit = Duration.ofSeconds(1);
        assertThat(ScriptedRun.of(climbs, MACHINE, scratch).result("climbs", 1).isCold())
                .isTrue();
    }

    @Test
    void setUpsNeverOverlapThoughWarmUpsMay() {
        List<String> start = three.events(" (setup .*|end)$").subList(0, 6);

        assertThat(start.stream().map(event -> event.split(" ", -1)[1]))
                .containsExactly("setup", "end", "setup", "end", "setup", "end");
    }

    @Test
    void forksThatRanTogetherShareTheirHeat() {
        assertThat(three.runState().results().all())
                .extracting(result ->
                        result.primary().orElseThrow().forks().getFirst().heat())
                .containsExactly("1", "1", "1");
    }

    @Test
    void loneWorkersShareOneCoreUnlessOneKeepsStartingThreads() throws Exception {
        assumeTrue(MACHINE.cores() > 1);
        assertThat(three.events(" worker MEASUREMENT").stream()
                        .map(event -> event.replaceAll(".* ", ""))
                        .distinct())
                .singleElement()
                .asString()
                .matches("\\d+");
        assertThat(ScriptedRun.of(contenders("steady", "spawns"), MACHINE, scratch)
                        .events(" worker MEASUREMENT"))
                .isNotEmpty()
                .noneMatch(event -> event.matches(".* on \\d+"));
    }

    @Test
    void aForkWhoseTurnsOverrunByFarEndsEarlyAndStillTearsDown() throws Exception {
        var run = ScriptedRun.of(contenders("slow"), MACHINE, scratch);

        assertThat(run.result("slow", 1)
                        .primary()
                        .orElseThrow()
                        .forks()
                        .getFirst()
                        .iterations())
                .hasSize(5);
        assertThat(run.events(" teardown")).hasSize(1);
    }

    @Test
    void forksGetTheJvmArgumentsOfTheirAnnotations() {
        assertThat(three.events(" property ")).isNotEmpty().allMatch(event -> event.endsWith("yes"));
    }

    @Test
    void knownCountsComeOutRight() throws Exception {
        var options = contenders("steady");
        options.profilers = List.of("gc");
        Result result = ScriptedRun.of(options, MACHINE, scratch).result("steady", 1);

        assertThat(result.primary().orElseThrow().estimate().value()).isEqualTo(2.0);
        assertThat(result.metric("messages").orElseThrow().estimate().value()).isEqualTo(3.0);
        // 4 MB over 2,000 operations, and a little for the fixture's tracing.
        assertThat(result.metric("gc.alloc.rate.norm").orElseThrow().estimate().value())
                .isBetween(2000.0, 2200.0);
    }

    @Test
    void aForkIsConfinedToItsCores() throws Exception {
        var options = contenders("steady");
        options.cores = List.of(1);

        assertThat(ScriptedRun.of(options, MACHINE, scratch).events(" cores "))
                .isNotEmpty()
                .allMatch(event -> event.matches("steady cores 1 on \\d+"));
    }

    @Test
    void whereForksCannotBeConfinedTheResultSaysSo() throws Exception {
        var options = contenders("steady");
        options.cores = List.of(1);
        var run = ScriptedRun.of(options, new Machine(2, MACHINE.memory(), true, null), scratch);

        assertThat(run.result("steady", 1).warnings()).anyMatch(warning -> warning.contains("not confined"));
    }

    @Test
    void whereForksCannotBeStoppedABusyOneSendsItsCaseToWholeForks() throws Exception {
        var options = contenders("steady", "busy");
        // Long enough for the 10 ms ticks of a process's CPU clock.
        options.turn = Duration.ofMillis(30);
        var run = ScriptedRun.of(
                options, new Machine(MACHINE.cores(), MACHINE.memory(), false, MACHINE.affinity()), scratch);

        assertThat(run.events(" partner ")).isNotEmpty().noneMatch(event -> event.endsWith("(stopped)"));
        assertThat(run.runState().heats())
                .hasSize(2)
                .allSatisfy(heat -> assertThat(heat.forks()).hasSize(1));
        assertThat(run.result("steady", 1).warnings()).anyMatch(warning -> warning.contains("whole forks"));
    }

    @Test
    void wholeForksNeverOverlapAndAreNotPaired() throws Exception {
        var options = contenders("steady", "other");
        options.pairing = Pairing.FORKS;
        var run = ScriptedRun.of(options, MACHINE, scratch);

        assertThat(run.events(" partner ")).isNotEmpty().allMatch(event -> event.endsWith("gone"));
        assertThat(run.events("^steady begin")).hasSize(1 + 2);
        assertThat(run.result("steady", 1)
                        .primary()
                        .orElseThrow()
                        .forks()
                        .getFirst()
                        .heat())
                .isNull();
    }

    @Test
    void noMoreForksAreAliveThanFitInMemory() throws Exception {
        var small = new Machine(MACHINE.cores(), 700L << 20, true, MACHINE.affinity());
        var run = ScriptedRun.of(contenders("a", "b", "c"), small, scratch);

        assertThat(run.runState().heats())
                .extracting(heat -> heat.forks().size())
                .containsExactly(2, 1);
        assertThat(run.result("a", 1).warnings()).anyMatch(warning -> warning.contains("memory"));
    }

    @Test
    void aForkSurvivesTheHangUpThatItsShellsExitBrings() throws Exception {
        assertThat(ScriptedRun.of(contenders("hungUp"), MACHINE, scratch)
                        .result("hungUp", 1)
                        .failure())
                .isNull();
    }

    @Test
    void theJvmBehindAWrapperScriptIsStoppedToo() throws Exception {
        var options = contenders("steady", "other");
        options.jvm = Files.writeString(
                scratch.resolve("wrapper"),
                "#!/bin/sh\n'" + System.getProperty("java.home") + "/bin/java' \"$@\"\nexit $?\n");
        assertThat(options.jvm.toFile().setExecutable(true)).isTrue();

        assertThat(ScriptedRun.of(options, MACHINE, scratch).events(" partner MEASUREMENT "))
                .isNotEmpty()
                .allMatch(event -> event.endsWith("T (stopped)"));
    }
}
