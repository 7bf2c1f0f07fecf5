/** The deterministic network, in virtual time. The package is not exported and may change in any release. */
@NullMarked
package dev.contend.network.simulated;

import org.jspecify.annotations.NullMarked;
