package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.fork.DistanceGauge;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.model.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The measured turns of the forks of one heat, and which of them count. */
final class TurnLog {
    static final String MOVED = "its turns were not all at one core distance";
    static final String SLOWED = "other work took some of its core's time";

    private final int threads;
    private final List<List<Turn>> forks = new ArrayList<>();

    /**
     * One turn of one fork.
     *
     * @param number among all that the fork was measured in, from 0
     * @param trip null if the distance is not known, or changed in the turn
     */
    record Turn(int number, Disturbance disturbance, DistanceGauge.@Nullable Trip trip) {
        @Nullable
        Distance distance() {
            return trip == null ? null : trip.distance();
        }
    }

    /** The turns that make one score of a fork. They are at one distance, unless that is null. */
    record Selection(List<Turn> turns, @Nullable Distance distance, List<String> warnings) {
        List<Integer> numbers() {
            return turns.stream().map(Turn::number).toList();
        }

        double tripNanos() {
            return Estimate.of(turns.stream()
                            .flatMap(turn -> Stream.ofNullable(turn.trip))
                            .mapToDouble(DistanceGauge.Trip::nanos)
                            .toArray())
                    .value();
        }
    }

    TurnLog(int forkCount, int threads) {
        this.threads = threads;
        for (int fork = 0; fork < forkCount; fork++) {
            forks.add(new ArrayList<>());
        }
    }

    /** Returns whether the turn is valid, as far as can be told yet. */
    boolean add(int fork, Turn turn) {
        forks.get(fork).add(turn);
        return !turn.disturbance.spoils(isBusy());
    }

    /** For a fork that has failed, whose few turns must not decide which of the others' count. */
    void drop(int fork) {
        forks.get(fork).clear();
    }

    /** One for each distance at which every fork has {@code least} turns that count; else one of whatever there is. */
    List<Selection> select(int fork, int least) {
        boolean busy = isBusy();
        var selections = new ArrayList<Selection>();
        for (Distance distance : Distance.values()) {
            if (forks.stream()
                    .allMatch(turns -> turns.isEmpty()
                            || at(distance, counting(turns, busy)).size() >= least)) {
                selections.add(new Selection(at(distance, counting(forks.get(fork), busy)), distance, List.of()));
            }
        }
        if (!selections.isEmpty()) {
            return selections;
        }
        boolean enough = forks.stream()
                .allMatch(turns -> turns.isEmpty() || counting(turns, busy).size() >= least);
        List<Turn> turns = enough ? counting(forks.get(fork), busy) : forks.get(fork);
        List<Distance> distances = forks.stream()
                .flatMap(List::stream)
                .flatMap(turn -> Stream.ofNullable(turn.distance()))
                .distinct()
                .toList();
        var warnings = new ArrayList<String>();
        if (!enough && busy) {
            warnings.add(threads > 1 ? Result.DISTURBED : SLOWED);
        }
        if (distances.size() > 1) {
            warnings.add(MOVED);
        }
        boolean oneDistance =
                distances.size() == 1 && !at(distances.getFirst(), turns).isEmpty();
        return List.of(new Selection(turns, oneDistance ? distances.getFirst() : null, warnings));
    }

    private boolean isBusy() {
        return Disturbance.isBusy(
                forks.stream().flatMap(List::stream).map(Turn::disturbance).toList());
    }

    /**
     * On a quiet machine, a fork whose workers wait for a core in most turns brings that about itself, as by waking each
     * other onto one core. That is its behaviour, and its few other turns would misrepresent it.
     */
    private static List<Turn> counting(List<Turn> turns, boolean busy) {
        List<Turn> valid =
                turns.stream().filter(turn -> !turn.disturbance.spoils(busy)).toList();
        return !busy && 4 * valid.size() < turns.size() ? turns : valid;
    }

    private static List<Turn> at(Distance distance, List<Turn> turns) {
        return turns.stream().filter(turn -> turn.distance() == distance).toList();
    }
}
