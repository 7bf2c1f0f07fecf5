package dev.contend.suites.channel;

/** Which ends of a channel several workers use. Some contenders have a faster form for an end that is not shared. */
record SharedEnds(boolean manySenders, boolean manyReceivers) {
    static final SharedEnds ONE_TO_ONE = new SharedEnds(false, false);

    static SharedEnds of(int senders, int receivers) {
        return new SharedEnds(senders > 1, receivers > 1);
    }
}
