/** An explicit-state model checker: {@link dev.contend.simulation.search.ExhaustiveSearch} tries every order of events. */
@NullMarked
package dev.contend.simulation.search;

import org.jspecify.annotations.NullMarked;
