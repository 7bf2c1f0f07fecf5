package dev.contend.parallel;

/** Computes the element at an index. */
interface Source<T> {
    T get(int index, int worker) throws Exception;
}
