package dev.contend.harness.format.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.format.write.JmhJson;
import dev.contend.harness.format.write.ResultsCsv;
import dev.contend.harness.format.write.ResultsMarkdown;
import dev.contend.harness.model.Direction;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Mode;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripTest {
    private static final List<String> PIECES = List.of(
            "a", "7", "TRUE", ",", ";", "\"", "'", "=", "-", "@", "|", "*", "\\", "é", "±", "日", ":", "<b>", " ", "\n");

    private interface Format {
        void write(List<Result> results, Writer out) throws IOException;
    }

    private static String text(Format format, List<Result> results) throws IOException {
        var out = new StringWriter();
        format.write(results, out);
        return out.toString();
    }

    @Property(tries = 150, seed = "1")
    void jsonKeepsEverythingButFailures(@ForAll long seed) throws IOException {
        List<Result> results = results(new Random(seed), PIECES);

        assertThat(Inputs.read(text(JmhJson::write, results)).results())
                .isEqualTo(results.stream()
                        .filter(result -> result.failure() == null)
                        .toList());
    }

    @Property(tries = 150, seed = "2")
    void theTableComesBackTheSameAlsoByWayOfJson(@ForAll long seed) throws IOException {
        List<Result> results = results(new Random(seed), PIECES);
        String csv = text(ResultsCsv::write, results);

        List<Result> read = Inputs.read(csv).results();

        assertThat(text(ResultsCsv::write, read)).isEqualTo(csv);
        assertThat(read)
                .extracting(Result::key)
                .isEqualTo(results.stream().map(Result::key).toList());
        assertThat(Inputs.read(text(JmhJson::write, read)).results())
                .isEqualTo(
                        read.stream().filter(result -> result.failure() == null).toList());
    }

    @Property(tries = 100, seed = "3")
    void markdownComesBackTheSame(@ForAll long seed) throws IOException {
        // A cell cannot keep white space at its ends.
        String markdown = text(ResultsMarkdown::write, results(new Random(seed), PIECES.subList(0, PIECES.size() - 2)));

        assertThat(text(ResultsMarkdown::write, Inputs.read(markdown).results()).replaceAll("[ |]+", " "))
                .isEqualTo(markdown.replaceAll("[ |]+", " "));
    }

    @Property(tries = 400, seed = "4")
    void damagedInputIsReadOrRefusedButNeverCrashes(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        var samples = new ArrayList<>(TablesTest.theSameTable().toList());
        samples.add(text(JmhJson::write, results(random, PIECES)));
        var text = new StringBuilder(
                switch (random.nextInt(4)) {
                    case 0 -> samples.getLast();
                    case 1 -> ConsoleLogTest.WHOLE;
                    default -> samples.get(random.nextInt(samples.size()));
                });
        for (int i = 0; i < 3; i++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(12), PIECES.get(random.nextInt(PIECES.size())));
        }
        try {
            assertThat(Inputs.read(text.toString()).results()).isNotEmpty();
        } catch (InputException e) {
            assertThat(e.getMessage()).contains("input");
        }
    }

    private static List<Result> results(Random random, List<String> pieces) {
        var results = new ArrayList<Result>();
        for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
            var params = new HashMap<String, String>();
            for (String name : List.of("size", "cores", "Mode")) {
                if (random.nextBoolean()) {
                    params.put(
                            name,
                            String.join(
                                    "",
                                    random.ints(random.nextInt(pieces.contains(" ") ? 0 : 1, 4), 0, pieces.size())
                                            .mapToObj(pieces::get)
                                            .toList()));
                }
            }
            Mode mode = List.of(Mode.values()).get(random.nextInt(4));
            var key = new ResultKey(
                    "com.acme.Maps.get_" + i,
                    mode,
                    random.nextBoolean() ? null : 8,
                    random.nextBoolean() ? null : 2,
                    params);
            int forks = 1 + random.nextInt(3);
            var metrics = List.of(
                    Metric.of(Metric.PRIMARY, "ns/op", mode.better(), forks(random, forks, 3)),
                    Metric.of(
                            "parks", "", List.of(Direction.values()).get(random.nextInt(3)), forks(random, forks, 0)));
            results.add(
                    i > 0 && random.nextInt(4) == 0
                            ? Result.failed(key, "hung")
                            : new Result(key, metrics, List.of(), null, null, List.of()));
        }
        return results;
    }

    private static List<ForkScore> forks(Random random, int count, int iterations) {
        double scale = Math.pow(10, random.nextInt(-9, 12));
        return IntStream.range(0, count)
                .mapToObj(fork -> new ForkScore(
                        scale * random.nextDouble(1, 2),
                        random.doubles(iterations, scale, 2 * scale).boxed().toList(),
                        random.nextBoolean() ? null : "h" + fork))
                .toList();
    }
}
