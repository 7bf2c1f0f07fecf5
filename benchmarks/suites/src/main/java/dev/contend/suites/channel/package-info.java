/**
 * The suites {@code channel} and {@code select}. A shape wires senders and receivers, which are the same for
 * everyone, to the channels of a contender's {@code ChannelNetwork}.
 */
@NullMarked
package dev.contend.suites.channel;

import org.jspecify.annotations.NullMarked;
