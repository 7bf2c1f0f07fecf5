package dev.contend.parallel;

import java.util.Objects;

/** A map step whose function takes the index and the worker too. This is a {@linkplain ClassSpecializer template}. */
final class IndexMapped<T, R> implements IndexedSource<R> {
    private final IndexedSource<T> input;
    private final IndexedMapper<? super T, ? extends R> mapper;

    IndexMapped(IndexedSource<T> input, IndexedMapper<? super T, ? extends R> mapper) {
        this.input = input;
        this.mapper = mapper;
    }

    @Override
    public R get(int index, int worker) throws Exception {
        return Objects.requireNonNull(
                mapper.apply(input.get(index, worker), index, worker), "A mapped element is null");
    }
}
