/** Shows results to people in words and tables. */
@NullMarked
package dev.contend.harness.report.text;

import org.jspecify.annotations.NullMarked;
