package dev.contend.internal;

import java.util.stream.LongStream;

/** Something waited for that only known threads can provide, so that a deadlock over it can be proved. */
public interface OwnedResource {
    /** The ids of the threads that must all go on before the wait can end. May be out of date while one of them runs. */
    LongStream holders();
}
