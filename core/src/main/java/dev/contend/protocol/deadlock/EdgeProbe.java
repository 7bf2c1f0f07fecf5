package dev.contend.protocol.deadlock;

import dev.contend.protocol.Message;

/** A probe of Chandy, Misra and Haas, as textbooks write it: (blocked, sender, receiver). */
public interface EdgeProbe extends Message {
    int blocked();

    int sender();

    int receiver();
}
