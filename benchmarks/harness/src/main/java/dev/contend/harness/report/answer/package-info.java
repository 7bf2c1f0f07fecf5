/** What results mean: which contender to use, how it scales, and which forks to distrust. */
@NullMarked
package dev.contend.harness.report.answer;

import org.jspecify.annotations.NullMarked;
