/** Describes each chart once, as an ECharts option for both the page and the SVG file. */
@NullMarked
package dev.contend.harness.report.chart;

import org.jspecify.annotations.NullMarked;
