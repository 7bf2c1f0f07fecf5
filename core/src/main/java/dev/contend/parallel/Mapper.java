package dev.contend.parallel;

/**
 * A function that may wait or fail.
 *
 * @param <T> the type of its argument
 * @param <R> the type of its result
 */
@FunctionalInterface
public interface Mapper<T, R> {
    R apply(T element) throws Exception;
}
