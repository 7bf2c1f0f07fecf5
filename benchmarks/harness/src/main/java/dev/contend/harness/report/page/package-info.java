/** The report as one HTML file that needs nothing else. */
@NullMarked
package dev.contend.harness.report.page;

import org.jspecify.annotations.NullMarked;
