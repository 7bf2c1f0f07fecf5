package dev.contend.parallel;

import java.util.Objects;

/** A map step. This is a {@linkplain ClassSpecializer template}. */
final class Mapped<T, R> implements IndexedSource<R> {
    private final IndexedSource<T> input;
    private final Mapper<? super T, ? extends R> mapper;

    Mapped(IndexedSource<T> input, Mapper<? super T, ? extends R> mapper) {
        this.input = input;
        this.mapper = mapper;
    }

    @Override
    public R get(int index, int worker) throws Exception {
        return Objects.requireNonNull(mapper.apply(input.get(index, worker)), "A mapped element is null");
    }
}
