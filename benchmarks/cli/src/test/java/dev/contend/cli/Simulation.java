package dev.contend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.cli.common.Terminal;
import dev.contend.harness.model.input.Arguments;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What {@code contend simulate} did, run in this JVM. */
record Simulation(int exit, String out, String err) {
    static final Path ROOT = Path.of("../..");

    /** The line is split as a shell would; {@code more} are further arguments. */
    static Simulation of(String line, Object... more) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] arguments = Stream.concat(
                        Arguments.split("simulate " + line).stream()
                                .map(word -> word.startsWith("scenarios/") ? ROOT.resolve(word) : word),
                        Stream.of(more))
                .map(String::valueOf)
                .toArray(String[]::new);
        int exit = new Contend(new Terminal(new PrintWriter(out), new PrintWriter(err), false)).execute(arguments);
        return new Simulation(exit, out.toString(), err.toString());
    }

    static JsonNode json(String line, Object... more) {
        Simulation simulation = of("--format json " + line, more);
        assertThat(simulation.err).isEmpty();
        JsonNode json = JsonMapper.shared()
                .reader()
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(simulation.out);
        assertThat(simulation.exit).isEqualTo(json.get("violations").isEmpty() ? 0 : 1);
        return json;
    }
}
