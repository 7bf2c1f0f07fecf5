package dev.contend.harness.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The JavaScript that draws a {@link Chart}, in the browser and on Rhino alike. */
public final class ChartScript {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";

    private ChartScript() {}

    /** The smallest of ECharts' builds that has titles, legends and SVG. */
    public static String library() {
        return resource(ChartScript.class, ECHARTS + "dist/echarts.common.min.js");
    }

    public static List<String> libraryLicences() {
        return Stream.of("NOTICE", "LICENSE", "licenses/LICENSE-d3")
                .map(name -> resource(ChartScript.class, ECHARTS + name))
                .toList();
    }

    /** Defines {@code ContendChart}, and no other global name. It needs the {@link #library}. */
    public static String own() {
        return Stream.of("text.js", "axes.js", "marks.js", "layout.js", "files.js", "live.js")
                .map(name -> resource(ChartScript.class, name))
                .collect(joining(
                        "\n",
                        "var ContendChart = (function () {\n'use strict';\n",
                        "return {draw: draw, forks: forks, swatch: swatch, svg: svg};\n})();\n"));
    }

    /** With the line ends that a browser sees, or a checkout on Windows would break the hashes of a page's scripts. */
    public static String resource(Class<?> beside, String name) {
        try (InputStream in = Objects.requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
