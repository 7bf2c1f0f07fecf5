/** Shows results to people: as text, charts and a page. */
@NullMarked
package dev.contend.harness.report;

import org.jspecify.annotations.NullMarked;
