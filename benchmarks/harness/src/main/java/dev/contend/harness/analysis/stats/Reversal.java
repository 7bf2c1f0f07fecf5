package dev.contend.harness.analysis.stats;

import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Two contenders of a case whose order depends on the distance between the cores.
 *
 * @param near how many times as fast {@code nearWinner} is as {@code farWinner} on near cores
 * @param far the same the other way round, on far ones
 */
public record Reversal(Result nearWinner, Result farWinner, Ratio near, Ratio far) {
    /**
     * The surest one that involves a leader, if the change of the ratio is beyond its noise. Looking among all pairs
     * would find one by chance.
     */
    public static Optional<Reversal> among(List<Result> contenders) {
        List<Result> both = contenders.stream()
                .filter(each -> each.at(Distance.NEAR).isPresent()
                        && each.at(Distance.FAR).isPresent()
                        && !each.isDisturbed())
                .toList();
        var pairs = new ArrayList<Reversal>();
        for (Result first : both) {
            for (Result second : both) {
                if (leads(first, both, Distance.NEAR) || leads(second, both, Distance.FAR)) {
                    pairs.add(new Reversal(
                            first, second, speed(first, second, Distance.NEAR), speed(second, first, Distance.FAR)));
                }
            }
        }
        return pairs.stream()
                .filter(pair -> pair.near.log() > 0 && pair.far.log() > 0 && pair.leastChange() > 1 + Ratio.THRESHOLD)
                .max(Comparator.comparingDouble(Reversal::leastChange));
    }

    private double leastChange() {
        return near.times(far).estimate().low();
    }

    private static boolean leads(Result result, List<Result> all, Distance distance) {
        return all.stream().allMatch(other -> speed(result, other, distance).log() >= 0);
    }

    private static Ratio speed(Result subject, Result other, Distance distance) {
        return Ratio.speedOf(
                subject.at(distance).flatMap(Result::primary).orElseThrow(),
                other.at(distance).flatMap(Result::primary).orElseThrow());
    }
}
