/** What a suite is declared with: its contenders, and its table of cases. */
@NullMarked
package dev.contend.suites.table;

import org.jspecify.annotations.NullMarked;
