package dev.contend.harness.measure.fork;

import dev.contend.harness.model.ForkFailure;

/** A fork threw, crashed or hung. It is no longer running. */
public final class ForkFailedException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient ForkFailure failure;

    ForkFailedException(ForkFailure failure) {
        super(failure.cause());
        this.failure = failure;
    }

    public ForkFailure failure() {
        return failure;
    }
}
