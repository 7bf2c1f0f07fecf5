package dev.contend.parallel;

/** Computes the element at an index. */
interface IndexedSource<T> {
    T get(int index, int worker) throws Exception;
}
