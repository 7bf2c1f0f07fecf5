/** Your own algorithm: {@link dev.contend.simulation.user.UserAlgorithm} enters it, and {@link dev.contend.simulation.user.AlgorithmCheck} tests it. */
@NullMarked
package dev.contend.simulation.user;

import org.jspecify.annotations.NullMarked;
