package dev.contend.parallel;

/**
 * A {@link Mapper} that also learns where its element stands and who runs it.
 *
 * @param <T> the type of its element
 * @param <R> the type of its result
 */
@FunctionalInterface
public interface IndexedMapper<T, R> {
    /** Both numbers count from 0. Within one run, no two calls with the same {@code worker} overlap. */
    R apply(T element, int index, int worker) throws Exception;
}
