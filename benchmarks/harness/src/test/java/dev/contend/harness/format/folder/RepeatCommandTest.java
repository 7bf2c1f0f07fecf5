package dev.contend.harness.format.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.measure.os.Commands;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.run.RunManifest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatCommandTest {
    @Test
    void statesWhatWasGivenAndLeavesOutTheDefaults() {
        var command = of("""
                {"seed": -7, "options": {"patterns": ["mutex", "a|b"], "profile": "quick", "versus": "impl",
                 "grace": "20000ms", "forks": 2, "turn": null, "threads": [1, 4], "cores": [], "hosts": 0,
                 "params": {"impl": ["tas", "ttas"]}, "profilers": ["gc"], "shard": "1/2"}}""");

        assertThat(command.line())
                .isEqualTo(
                        "contend run mutex 'a|b' --forks 2 --shard 1/2 --threads 1,4 -p impl=tas,ttas --prof gc --seed=-7");
        assertThat(command.gaps()).isEmpty();
    }

    @Test
    void namesWhatHasToBeFilledIn() {
        var command = of("""
                {"options": {"jar": "b.jar", "hosts": 3}}""");
        command.add("--base", "/home/ann/old.jar");

        assertThat(command.line()).isEqualTo("contend run --jar b.jar --hosts HOST,... --base old.jar");
        assertThat(command.gaps()).containsExactly("the full path in --jar", "the 3 hosts", "the full path in --base");
    }

    @Test
    void usersTextStaysOneWord() {
        var command = new RepeatCommand("run");
        command.addPattern("-x");
        command.add("-p", "a=$(b); it's");

        assertThat(command.line()).isEqualTo("contend run -p 'a=$(b); it'\\''s' -- -x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xmx1g", "-Dname=two words", "-Dquote=\"a\" b"})
    @DisabledOnOs(OS.WINDOWS)
    @Timeout(60)
    void aJvmArgumentSurvivesTheShellAndTheSecondSplit(String argument) {

        String script = "contend() { printf %s \"$2$3\"; }; "
                + RepeatCommand.ofRun(Map.of("jvmArgs", List.of(argument)), null)
                        .line();
        String word = Commands.output("sh", "-c", script).orElseThrow();

        assertThat(Arguments.split(word.replaceFirst("^--jvm-args=?", ""))).containsExactly(argument);
    }

    @Test
    void whatIsAmissInAManifestIsLeftOut() {
        assertThat(of("""
                {"options": {"patterns": 3, "threads": [[1]], "params": [], "forks": {}, "hosts": "x"}}""").line()).isEqualTo("contend run");
    }

    private static RepeatCommand of(String manifest) {
        RunManifest saved = Json.MAPPER.readValue(manifest, RunManifest.class);
        return RepeatCommand.ofRun(saved.options(), saved.seed());
    }
}
