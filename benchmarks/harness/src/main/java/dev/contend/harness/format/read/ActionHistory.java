package dev.contend.harness.format.read;

import dev.contend.harness.model.Result;
import dev.contend.harness.model.Source;
import java.io.IOException;
import java.io.Reader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The history that github-action-benchmark keeps in {@code data.js}, or as plain JSON. */
final class ActionHistory {
    /** What stands before the JSON. */
    static final Pattern START = Pattern.compile("\\s*+(?:window\\.BENCHMARK_DATA\\s*+=|(?=\\{\\s*+\"lastUpdate\"))");

    private ActionHistory() {}

    /** The action appends, so they are in order. With several suites, each result has its own as a parameter. */
    static List<Sources.Dated> read(Reader text, String file) throws IOException {
        var suites = new LinkedHashMap<String, List<Sources.Dated>>();
        JsonInput.read(
                Reader.of(text.readAllAsString().stripTrailing().replaceFirst(";$", "")),
                file,
                json -> json.members(field -> {
                    if (field.equals("entries")) {
                        json.members(suite -> json.elements(() -> suites.computeIfAbsent(suite, _ -> new ArrayList<>())
                                .add(readRun(json, file))));
                    } else {
                        json.skip();
                    }
                }));
        var runs = new ArrayList<Sources.Dated>();
        suites.forEach((suite, own) -> own.forEach(run -> runs.add(suites.size() == 1 ? run : within(suite, run))));
        return runs;
    }

    private static Sources.Dated readRun(JsonInput json, String file) {
        var parsed = new ParsedResults();
        var scores = new NamedScores(parsed);
        var facts = new HashMap<String, String>();
        FileLocation place = json.place();
        json.members(field -> {
            switch (field) {
                case "commit" -> facts.putAll(texts(json));
                case "date", "tool" -> facts.put(field, json.text());
                case "benches" ->
                    json.elements(() -> {
                        FileLocation at = json.place();
                        Map<String, String> bench = texts(json);
                        scores.addBench(
                                bench.getOrDefault("name", ""),
                                Numbers.PLAIN.parse(bench.getOrDefault("value", ""), at),
                                bench.getOrDefault("unit", ""),
                                "customBiggerIsBetter".equals(facts.get("tool")),
                                bench.getOrDefault("range", ""),
                                bench.getOrDefault("extra", ""),
                                at);
                    });
                default -> json.skip();
            }
        });
        scores.finish();
        if (!facts.getOrDefault("date", "").matches("\\d{1,15}")) {
            throw place.refuse("this run has no 'date' in milliseconds.");
        }
        Source found = parsed.toSource(file, null, null);
        // It names the modes of one benchmark alike, but always in the same order, so their repeats are series too.
        var source = new Source(file, found.results(), null, null, List.of(), Source.Coverage.SCORES_ONLY, null);
        String commit = facts.getOrDefault("id", "");
        return new Sources.Dated(
                source,
                commit.matches("[0-9a-f]{7,64}") ? commit : null,
                Instant.ofEpochMilli(Long.parseLong(facts.getOrDefault("date", ""))));
    }

    private static Map<String, String> texts(JsonInput json) {
        var texts = new HashMap<String, String>();
        json.members(name -> {
            if (json.isObject() || json.isArray()) {
                json.skip();
            } else {
                texts.put(name, json.text());
            }
        });
        return texts;
    }

    private static Sources.Dated within(String suite, Sources.Dated run) {
        Source source = run.source();
        List<Result> results =
                source.results().stream().map(result -> result.from(suite)).toList();
        return new Sources.Dated(
                new Source(source.name(), results, null, null, List.of(), source.coverage(), null),
                run.commit(),
                run.time());
    }
}
