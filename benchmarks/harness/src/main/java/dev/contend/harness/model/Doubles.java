package dev.contend.harness.model;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.DoubleStream;

/** An immutable list of unboxed values: a large file has tens of millions, and boxes take three times the memory. */
public final class Doubles extends AbstractList<Double> implements RandomAccess {
    private final double[] values;

    private Doubles(double[] values) {
        this.values = values;
    }

    public static List<Double> of(DoubleStream values) {
        return new Doubles(values.toArray());
    }

    static List<Double> copyOf(List<Double> values) {
        return values instanceof Doubles ? values : List.copyOf(values);
    }

    @Override
    public Double get(int index) {
        return values[index];
    }

    @Override
    public int size() {
        return values.length;
    }
}
