package dev.contend.parallel;

import dev.contend.parallel.Operation.Operator;
import java.util.Arrays;

/**
 * The inner loops for one type of array. Java has no generics over primitives, so each type needs its own.
 *
 * <p>Every loop uses one index for both arrays and calls nothing. JDK 25 vectorises no other kind: with shifted indices
 * it must assume that the arrays overlap, and a function is inlined only while a program passes at most two.
 *
 * @param <A> the type of the array
 */
interface Arithmetic<A> {
    A newArray(int length);

    /** Replaces the first {@code count} elements of {@code left}. */
    void apply(Operator operator, A left, A right, int count);

    /** The same with one number on the right, which is the only element of {@code constant}. */
    void applyConstant(Operator operator, A left, A constant, int count);

    void fill(A block, A constant, int count);

    Arithmetic<int[]> INTS = new Arithmetic<>() {
        @Override
        public int[] newArray(int length) {
            return new int[length];
        }

        @Override
        public void apply(Operator operator, int[] left, int[] right, int count) {
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right[i];
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right[i];
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right[i];
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right[i];
                    }
                }
            }
        }

        @Override
        public void applyConstant(Operator operator, int[] left, int[] constant, int count) {
            int right = constant[0];
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right;
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right;
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right;
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right;
                    }
                }
            }
        }

        @Override
        public void fill(int[] block, int[] constant, int count) {
            Arrays.fill(block, 0, count, constant[0]);
        }
    };

    Arithmetic<long[]> LONGS = new Arithmetic<>() {
        @Override
        public long[] newArray(int length) {
            return new long[length];
        }

        @Override
        public void apply(Operator operator, long[] left, long[] right, int count) {
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right[i];
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right[i];
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right[i];
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right[i];
                    }
                }
            }
        }

        @Override
        public void applyConstant(Operator operator, long[] left, long[] constant, int count) {
            long right = constant[0];
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right;
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right;
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right;
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right;
                    }
                }
            }
        }

        @Override
        public void fill(long[] block, long[] constant, int count) {
            Arrays.fill(block, 0, count, constant[0]);
        }
    };

    Arithmetic<double[]> DOUBLES = new Arithmetic<>() {
        @Override
        public double[] newArray(int length) {
            return new double[length];
        }

        @Override
        public void apply(Operator operator, double[] left, double[] right, int count) {
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right[i];
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right[i];
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right[i];
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right[i];
                    }
                }
            }
        }

        @Override
        public void applyConstant(Operator operator, double[] left, double[] constant, int count) {
            double right = constant[0];
            switch (operator) {
                case PLUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] += right;
                    }
                }
                case MINUS -> {
                    for (int i = 0; i < count; i++) {
                        left[i] -= right;
                    }
                }
                case TIMES -> {
                    for (int i = 0; i < count; i++) {
                        left[i] *= right;
                    }
                }
                case DIVIDED_BY -> {
                    for (int i = 0; i < count; i++) {
                        left[i] /= right;
                    }
                }
            }
        }

        @Override
        public void fill(double[] block, double[] constant, int count) {
            Arrays.fill(block, 0, count, constant[0]);
        }
    };
}
