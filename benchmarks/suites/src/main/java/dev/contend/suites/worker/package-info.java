/** What all suites measure with: workers on threads of their own, and the clocks and histograms round them. */
@NullMarked
package dev.contend.suites.worker;

import org.jspecify.annotations.NullMarked;
