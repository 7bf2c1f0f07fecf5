package dev.contend.suites.cluster;

import dev.contend.protocol.Message;

/** What travels between two nodes. A run that is stopped leaves messages in flight, which the next must not get. */
record Envelope(long run, Message message) {}
