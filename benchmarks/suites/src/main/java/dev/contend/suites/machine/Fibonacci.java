package dev.contend.suites.machine;

/** Pure computation that touches no memory but its stack, and takes 1.618 times as long for each step of its argument. */
public final class Fibonacci {
    private Fibonacci() {}

    public static long recursive(int n) {
        return n < 2 ? n : recursive(n - 1) + recursive(n - 2);
    }

    /** The same number by another way, to check against. */
    public static long iterative(int n) {
        long current = 0;
        long next = 1;
        for (int i = 0; i < n; i++) {
            long sum = current + next;
            current = next;
            next = sum;
        }
        return current;
    }
}
