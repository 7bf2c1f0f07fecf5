package dev.contend.suites.mapreduce;

import dev.contend.suites.machine.Fibonacci;

/** Eight Fibonacci numbers in a row, by recursion. The last takes 39% of the time, and the first half 13%. */
final class UnevenSum extends Sum {
    private static final int TERMS = 8;

    private final int least;

    UnevenSum(int largest) {
        // F(a) + ... + F(b) = F(b + 2) - F(a + 1)
        super(TERMS, Fibonacci.iterative(largest + 2) - Fibonacci.iterative(largest - TERMS + 2));
        least = largest - TERMS + 1;
    }

    @Override
    long term(int index) {
        return Fibonacci.recursive(least + index);
    }
}
