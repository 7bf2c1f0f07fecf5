/** Describes each chart once, as an ECharts option for both the page and the SVG file. */
@NullMarked
package dev.contend.harness.chart;

import org.jspecify.annotations.NullMarked;
