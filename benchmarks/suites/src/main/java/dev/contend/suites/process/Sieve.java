package dev.contend.suites.process;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The sieve of Eratosthenes as a pipeline. Each filter keeps the first few numbers that reach it, which are prime, and passes
 * on the others that none of those divides. An operation is one odd candidate.
 */
final class Sieve extends SavinaProgram {
    private static final int LARGEST = 2001;

    private final int[] expected = IntStream.rangeClosed(3, LARGEST)
            .filter(number -> IntStream.range(2, number).noneMatch(divisor -> number % divisor == 0))
            .toArray();

    private final Runnable think;
    private final List<RendezvousAdapter> inputs;
    private final int[][] kept;

    Sieve(int filters, Runnable think, Links links) {
        this.think = think;
        inputs = several(links.sole(), filters);
        kept = new int[filters][0];
        add(this::generate);
        IntStream.range(0, filters).forEach(place -> add(() -> filter(place)));
    }

    private void generate() throws InterruptedException {
        for (int candidate = 3; candidate <= LARGEST; candidate += 2) {
            inputs.getFirst().send(candidate);
        }
        inputs.getFirst().send(RendezvousAdapter.END);
    }

    private void filter(int place) throws InterruptedException {
        boolean last = place == inputs.size() - 1;
        var primes = new int[last ? operations() : Math.ceilDiv(expected.length, inputs.size())];
        int count = 0;
        RendezvousAdapter input = inputs.get(place);
        for (long number = input.receive(); number != RendezvousAdapter.END; number = input.receive()) {
            think.run();
            if (isDivided((int) number, primes, count)) {
                continue;
            }
            if (count < primes.length) {
                primes[count++] = (int) number;
            } else {
                inputs.get(place + 1).send(number);
            }
        }
        kept[place] = Arrays.copyOf(primes, count);
        if (!last) {
            inputs.get(place + 1).send(RendezvousAdapter.END);
        }
    }

    private static boolean isDivided(int number, int[] primes, int count) {
        for (int index = 0; index < count; index++) {
            if (number % primes[index] == 0) {
                return true;
            }
        }
        return false;
    }

    @Override
    int operations() {
        return LARGEST / 2;
    }

    @Override
    void verify() {
        require(
                Arrays.equals(Stream.of(kept).flatMapToInt(IntStream::of).toArray(), expected),
                "the filters hold other numbers than the primes");
        Arrays.fill(kept, new int[0]);
    }
}
