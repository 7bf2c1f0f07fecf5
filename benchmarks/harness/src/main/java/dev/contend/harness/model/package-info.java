/** The immutable model of results. Runs and readers produce it, writers consume it, and it knows none of them. */
@NullMarked
package dev.contend.harness.model;

import org.jspecify.annotations.NullMarked;
