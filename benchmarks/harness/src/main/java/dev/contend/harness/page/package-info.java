/** The report as one HTML file that needs nothing else. */
@NullMarked
package dev.contend.harness.page;

import org.jspecify.annotations.NullMarked;
