package dev.contend.suites.channel;

import java.time.Duration;
import java.util.List;

/** A library's select over its own channels. One thread makes each port and uses it for a whole turn. */
interface Selector<P extends Pipe> {
    ReceivePort receiving(List<P> pipes);

    /** Its port gives {@link Element#TIMEOUT} when nothing has come in time. */
    ReceivePort receivingWithin(List<P> pipes, Duration timeout);

    SendPort sending(List<P> pipes);
}
