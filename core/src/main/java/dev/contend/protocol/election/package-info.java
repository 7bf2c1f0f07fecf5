/** Elections, in which all live nodes come to agree on the highest live id. {@link dev.contend.protocol.election.ElectionAlgorithm} lists the algorithms. */
@NullMarked
package dev.contend.protocol.election;

import org.jspecify.annotations.NullMarked;
