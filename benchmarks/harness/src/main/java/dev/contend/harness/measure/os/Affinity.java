package dev.contend.harness.measure.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Confines processes to chosen processors, on Linux. */
public final class Affinity {
    /** Enough for the JIT compiler to take up the loop that times a trip. */
    private static final int TRIPS_TO_WARM_UP = 30;

    private final List<Integer> preferred;

    /** So many of the first are on cores of their own, and the rest are their hyperthreads. */
    private final int wholeCores;

    private int trips;

    private Affinity(List<Integer> preferred, int wholeCores) {
        this.preferred = preferred;
        this.wholeCores = wholeCores;
    }

    /** A processor's place in the machine. */
    record Processor(int id, int socket, int core) {}

    /** Under a quota there are more processors than the {@code cores} that may be used at once. */
    static Optional<Affinity> detect(int cores) {
        BitSet allowed = Libc.LINUX ? Libc.affinity() : new BitSet();
        // Setting what is already set changes nothing, and shows whether a sandbox forbids the call.
        if (allowed.isEmpty() || !Libc.setAffinity(Libc.CALLING_THREAD, allowed)) {
            return Optional.empty();
        }
        List<Processor> processors = allowed.stream()
                .mapToObj(id -> new Processor(id, topology(id, "physical_package_id"), topology(id, "core_id")))
                .toList();
        // Other containers share those processors. If each began with the first, all would pile up there.
        int start = cores < processors.size() ? Libc.currentProcessor() : 0;
        long wholeCores = processors.stream()
                .filter(each -> earlierSiblings(each, processors) == 0)
                .count();
        return Optional.of(new Affinity(inOrderOfUse(processors, start), (int) wholeCores));
    }

    int processors() {
        return preferred.size();
    }

    /** Those that a fork with so many cores gets. */
    List<Integer> first(int cores) {
        return preferred.subList(0, cores);
    }

    /**
     * The time of a cache line between the first and the last of so many whole cores. Infinite if the machine is too busy
     * to tell.
     */
    public double tripNanos(int cores) throws InterruptedException {
        return tripNanosTo(preferred.get(Math.min(cores, Math.max(2, wholeCores)) - 1));
    }

    private double tripNanosTo(int processor) throws InterruptedException {
        double nanos;
        do {
            nanos = CacheLineTrip.nanos(preferred.getFirst(), processor);
        } while (++trips < TRIPS_TO_WARM_UP);
        return nanos;
    }

    /** With the whole cores in order of their distance from the first. Chiplets are in no table that every system has. */
    Affinity byDistance(boolean farthestFirst) throws InterruptedException {
        var nanos = new HashMap<Integer, Double>();
        for (int processor : preferred.subList(1, wholeCores)) {
            nanos.put(processor, tripNanosTo(processor));
        }
        return new Affinity(byDistance(preferred, nanos, farthestFirst), wholeCores);
    }

    /** Those that have no time follow the others. */
    static List<Integer> byDistance(List<Integer> processors, Map<Integer, Double> nanos, boolean farthestFirst) {
        ToDoubleFunction<Integer> rank = id -> {
            double trip = nanos.getOrDefault(id, Double.POSITIVE_INFINITY);
            return farthestFirst && Double.isFinite(trip) ? -trip : trip;
        };
        return Stream.concat(
                        processors.stream().limit(1),
                        processors.stream().skip(1).sorted(Comparator.comparingDouble(rank)))
                .toList();
    }

    /** Whole cores first, socket by socket, then their hyperthreads: two "cores" should not be halves of one. The first is the core of processor {@code start}. */
    static List<Integer> inOrderOfUse(List<Processor> processors, int start) {
        Processor first = processors.stream()
                .filter(each -> each.id() == start)
                .findFirst()
                .orElse(processors.getFirst());
        int from = processors.stream()
                .filter(each -> each.socket() == first.socket() && each.core() == first.core())
                .mapToInt(Processor::id)
                .min()
                .orElseThrow();
        return processors.stream()
                .sorted(Comparator.comparingLong((Processor processor) -> earlierSiblings(processor, processors))
                        .thenComparing(processor -> processor.socket() != first.socket())
                        .thenComparingInt(Processor::socket)
                        .thenComparing(processor -> processor.id() < from)
                        .thenComparingInt(Processor::id))
                .map(Processor::id)
                .toList();
    }

    /** A child inherits the affinity of the thread that starts it, so a throwaway thread does. */
    Process start(ProcessBuilder command, int cores) throws IOException, InterruptedException {
        var processors = new BitSet();
        preferred.stream().limit(cores).forEach(processors::set);
        var start = new FutureTask<>(() -> {
            if (!Libc.setAffinity(Libc.CALLING_THREAD, processors)) {
                throw new IOException("the system refused to confine a fork to processors " + processors);
            }
            return command.start();
        });
        Thread.ofPlatform().name("contend-starter").start(start);
        try {
            return start.get();
        } catch (ExecutionException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        }
    }

    /** Keeps a thread, known by the kernel's id, on some of the cores that forks get, counted from 0. */
    public void confine(int thread, int firstCore, int cores) {
        var processors = new BitSet();
        preferred.stream().skip(firstCore).limit(cores).forEach(processors::set);
        // It fails only if the process has died, which its supervisor finds out.
        Libc.setAffinity(thread, processors);
    }

    private static long earlierSiblings(Processor of, List<Processor> processors) {
        return processors.stream()
                .filter(other -> other.socket() == of.socket() && other.core() == of.core() && other.id() < of.id())
                .count();
    }

    private static int topology(int processor, String fact) {
        try {
            return Integer.parseInt(
                    Files.readString(Path.of("/sys/devices/system/cpu/cpu" + processor, "topology", fact))
                            .strip());
        } catch (IOException | NumberFormatException unknown) {
            return processor;
        }
    }
}
