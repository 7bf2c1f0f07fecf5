package dev.contend.simulation;

import java.util.random.RandomGenerator;

/** How long a message takes, in ticks. */
public sealed interface Delay {
    /** A mean of T, and enough spread for seeds to matter. */
    Delay USUAL = new Uniform(Simulator.T / 2, 3 * Simulator.T / 2);

    /** Far beyond any use, and far from overflowing a run's clock. */
    long LONGEST = 1_000_000 * Simulator.T;

    long draw(RandomGenerator random);

    /** What timeouts take for the slowest hop. */
    long slowest();

    /** Always the same. */
    record Constant(long ticks) implements Delay {
        public Constant {
            check(ticks);
        }

        @Override
        public long draw(RandomGenerator random) {
            return ticks;
        }

        @Override
        public long slowest() {
            return ticks;
        }
    }

    /** From {@code least} to {@code most}, both included. */
    record Uniform(long least, long most) implements Delay {
        public Uniform {
            check(most);
            if (least < 0 || least > most) {
                throw new IllegalArgumentException("The least delay must lie between 0 and the greatest");
            }
        }

        @Override
        public long draw(RandomGenerator random) {
            // Scaling is off by less than a part in a million for any likely range, and spares a division.
            return least + Math.unsignedMultiplyHigh(random.nextLong(), most - least + 1);
        }

        @Override
        public long slowest() {
            return most;
        }
    }

    /** Unbounded: one message in twenty is slower than timeouts allow for. */
    record Exponential(long mean) implements Delay {
        public Exponential {
            check(mean);
        }

        @Override
        public long draw(RandomGenerator random) {
            // Math.log may differ between machines, and a seed must not.
            return Math.round(-mean * StrictMath.log(1 - random.nextDouble()));
        }

        @Override
        public long slowest() {
            return 3 * mean;
        }
    }

    private static void check(long ticks) {
        if (ticks < 1 || ticks > LONGEST) {
            throw new IllegalArgumentException("A delay must lie between 0.001 and 1000000");
        }
    }
}
