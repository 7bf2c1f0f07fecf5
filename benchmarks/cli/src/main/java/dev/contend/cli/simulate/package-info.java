/** The {@code simulate} command: from its options to one run of the simulator, its report and its diagram. */
@NullMarked
package dev.contend.cli.simulate;

import org.jspecify.annotations.NullMarked;
