/** What results mean: which contender to use, how it scales, and which forks to distrust. */
@NullMarked
package dev.contend.harness.insight;

import org.jspecify.annotations.NullMarked;
