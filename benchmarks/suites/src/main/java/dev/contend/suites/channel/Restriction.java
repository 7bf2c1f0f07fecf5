package dev.contend.suites.channel;

import dev.contend.suites.worker.ThreadKind;

/** What keeps a contender out of some cases. */
enum Restriction {
    UNSHARED("takes only one sender and one receiver"),
    ONE_RECEIVER("takes only one receiver"),
    RENDEZVOUS("has only capacity 0"),
    NO_RENDEZVOUS("has no capacity 0"),
    BUFFERED("needs a bounded capacity of 1 or more"),
    NOT_BUFFERED("has only capacity 0 and unbounded"),
    POWER_OF_TWO("needs a capacity that is a power of two"),
    JCTOOLS_SIZE("needs a capacity that is unbounded or a power of two from " + JctoolsPipe.LEAST_CAPACITY),
    /** Virtual threads that only ever yield can keep the others from their carriers for good. */
    POLLING("polls, and so needs kind=platform"),
    COROUTINES("runs on coroutines, which are shown beside kind=virtual");

    final String reason;

    Restriction(String reason) {
        this.reason = reason;
    }

    boolean allows(SharedEnds ends, Capacity capacity, ThreadKind kind) {
        return switch (this) {
            case UNSHARED -> ends.equals(SharedEnds.ONE_TO_ONE);
            case ONE_RECEIVER -> !ends.manyReceivers();
            case RENDEZVOUS -> capacity.isRendezvous();
            case NO_RENDEZVOUS -> !capacity.isRendezvous();
            case BUFFERED -> capacity.isBuffered();
            case NOT_BUFFERED -> !capacity.isBuffered();
            case POWER_OF_TWO -> capacity.isPowerOfTwo();
            case JCTOOLS_SIZE ->
                capacity.isUnbounded()
                        || (capacity.isPowerOfTwo() && capacity.elements() >= JctoolsPipe.LEAST_CAPACITY);
            case POLLING -> kind == ThreadKind.PLATFORM;
            case COROUTINES -> kind == ThreadKind.VIRTUAL;
        };
    }
}
