/** What the harness needs of the operating system: stopping processes, confining them to cores, and cleaning up after a crash. */
@NullMarked
package dev.contend.harness.measure.os;

import org.jspecify.annotations.NullMarked;
