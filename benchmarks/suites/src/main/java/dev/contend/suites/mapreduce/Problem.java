package dev.contend.suites.mapreduce;

import dev.contend.parallel.Workers;

/**
 * Some data, and each contender's way to compute one answer from it. The forms by partition cut the data into one equal
 * share for each worker, and run the loop's code on each.
 *
 * @param <R> the type of the answer
 */
interface Problem<R> {
    R loop();

    R byElement(Workers workers) throws InterruptedException;

    R byPartition(Workers workers) throws InterruptedException;

    R streamByElement();

    R streamByPartition(int shares);

    /** Throws if the answer is wrong. It is timed with the answer, so it must be cheap. */
    void check(R answer);

    /** What is too dear for {@link #check}. It follows each turn. */
    default void checkThoroughly() {}

    /** Where one of so many equal shares of the data starts. */
    static int start(int share, int shares, int size) {
        return (int) ((long) size * share / shares);
    }
}
