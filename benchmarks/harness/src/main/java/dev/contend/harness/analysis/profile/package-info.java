/** Compares the profiles of two versions, to say where a regression spends its time. */
@NullMarked
package dev.contend.harness.analysis.profile;

import org.jspecify.annotations.NullMarked;
