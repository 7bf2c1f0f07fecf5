package dev.contend.harness.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.contend.harness.format.write.Digests;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.answer.AnswerPhrases;
import dev.contend.harness.report.chart.Chart;
import dev.contend.harness.report.chart.ChartScript;
import dev.contend.harness.report.text.DisplayNames;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes {@code report.html}, with its scripts, styles and data inside. */
public final class Page {
    /** They share one global scope, and each may use those before it as it loads. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "data.js",
            "address.js",
            "contenders.js",
            "table.js",
            "filters.js",
            "results.js",
            "narrowing.js",
            "suite-answer.js",
            "answer.js",
            "flame-graph.js",
            "changes.js",
            "chart-parts.js",
            "gallery.js",
            "detail.js",
            "main.js");

    /** More would push the answer off the first screen, so they start folded. */
    private static final int MOST_WARNINGS_OPEN = 3;

    private Page() {}

    /** The page's text, to be saved in UTF-8. */
    public static String render(Report report, List<Chart> charts) {
        List<String> scripts = List.of(
                ChartScript.library(),
                ChartScript.own(),
                SCRIPTS.stream().map(Page::resource).collect(joining("\n", "'use strict';\n", "")));
        List<String> warnings =
                report.warnings().stream().map(DisplayNames::printable).toList();

        var model = new HashMap<String, Object>();
        model.put("title", title(report));
        model.put("source", DisplayNames.printable(report.title()));
        model.put("policy", policy(scripts));
        model.put("style", resource("page.css"));
        model.put("scripts", scripts);
        model.put("licences", ChartScript.libraryLicences());
        model.put("warnings", warnings);
        model.put("hasWarnings", !warnings.isEmpty());
        model.put("fewWarnings", warnings.size() <= MOST_WARNINGS_OPEN);
        model.put("warningCount", warnings.size() + (warnings.size() == 1 ? " warning" : " warnings"));
        model.put(
                "environment",
                report.environment().stream()
                        .map(fact -> Map.of(
                                "name",
                                DisplayNames.printable(fact.name()),
                                "value",
                                DisplayNames.printable(fact.value())))
                        .toList());
        model.put(
                "command",
                Stream.ofNullable(report.command()).map(DisplayNames::printable).toList());
        model.put(
                "blocks",
                PageData.of(report, charts).entrySet().stream()
                        .map(block -> Map.of("name", block.getKey(), "json", block.getValue()))
                        .toList());
        return Mustache.compiler().compile(resource("report.mustache")).execute(model);
    }

    /** What the page is about. The report's own title names its inputs, which is often only a time. */
    private static String title(Report report) {
        if (report.comparison() != null) {
            return "Is the new version slower?";
        }
        if (report.history() != null) {
            return "When did the speed change?";
        }
        Results results = report.results();
        List<String> suites = results.all().stream()
                .map(result -> KeyIndex.suite(result.key(), results.traits()))
                .distinct()
                .toList();
        return suites.isEmpty() ? "No results" : "Benchmarks: " + AnswerPhrases.list(suites);
    }

    /** Allows no network and no script but these. ECharts' tooltips need inline styles. */
    private static String policy(List<String> scripts) {
        return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: blob:; "
                + "style-src 'unsafe-inline'; script-src "
                + scripts.stream()
                        .map(script -> "'sha256-" + sha256(script) + "'")
                        .collect(joining(" "));
    }

    private static String sha256(String text) {
        return Base64.getEncoder().encodeToString(Digests.sha256().digest(text.getBytes(UTF_8)));
    }

    private static String resource(String name) {
        return ChartScript.resource(Page.class, name);
    }
}
