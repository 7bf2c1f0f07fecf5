/** How a run is made: the options that decide what is measured, each declared once, and the manifest that records them. */
@NullMarked
package dev.contend.harness.model.run;

import org.jspecify.annotations.NullMarked;
