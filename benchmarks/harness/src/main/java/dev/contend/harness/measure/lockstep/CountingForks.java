package dev.contend.harness.measure.lockstep;

import dev.contend.harness.measure.lockstep.RunState.HeatFork;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.ForkScore;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The forks that make a contender's score: undisturbed ones, at the one core distance that is chosen for its whole case.
 *
 * @param elsewhere those at the other distance
 */
record CountingForks(List<HeatFork> forks, List<HeatFork> elsewhere) {
    /** The fewest that give an interval. */
    private static final int ENOUGH = 2;

    private static final String UNLIKE = "the contenders were not all measured at one core distance";

    /** Takes the forks of each contender of one case. */
    static Map<ResultKey, CountingForks> of(List<List<HeatFork>> rivals, @Nullable Distance asked) {
        List<List<HeatFork>> sound =
                rivals.stream().map(CountingForks::undisturbed).toList();
        Distance preferred = asked == null ? Distance.NEAR : asked;
        int atPreferred = fewestAt(preferred, sound);
        int atOther = fewestAt(preferred.other(), sound);
        Distance chosen = atPreferred >= Math.min(atOther, asked == null ? ENOUGH : 1) ? preferred : preferred.other();
        boolean anyKnown = sound.stream()
                .flatMap(List::stream)
                .anyMatch(each -> each.fork().distance() != null);

        var counting = new HashMap<ResultKey, CountingForks>();
        for (List<HeatFork> forks : sound) {
            CountingForks own;
            if (atPreferred + atOther == 0) {
                own = new CountingForks(anyKnown ? warned(forks, UNLIKE) : forks, List.of());
            } else if (asked != null && chosen != asked) {
                own = new CountingForks(
                        warned(
                                at(chosen, forks),
                                "measured on " + chosen.word() + " cores, since no " + asked.word()
                                        + " ones were to be had"),
                        List.of());
            } else {
                own = new CountingForks(at(chosen, forks), at(chosen.other(), forks));
            }
            counting.put(forks.getFirst().fork().key(), own);
        }
        return counting;
    }

    Optional<Metric> scoreElsewhere(Metric primary) {
        List<ForkScore> scores = elsewhere.stream()
                .map(each -> new ForkScore(
                        each.fork().readings().getFirst().score(),
                        each.fork().readings().getFirst().iterations(),
                        each.heat()))
                .toList();
        return elsewhere.stream()
                .findFirst()
                .map(each -> each.fork().distance())
                .map(distance -> Metric.of(distance.scoreMetric(), primary.unit(), primary.better(), scores));
    }

    /** A lone thread is only slowed by other work, as its partners in lockstep are, so its forks always count. */
    private static List<HeatFork> undisturbed(List<HeatFork> forks) {
        List<HeatFork> sound = forks.stream()
                .filter(each -> !each.fork().warnings().contains(Result.DISTURBED))
                .toList();
        return sound.size() >= ENOUGH ? sound : forks;
    }

    private static int fewestAt(Distance distance, List<List<HeatFork>> rivals) {
        return rivals.stream()
                .mapToInt(forks -> at(distance, forks).size())
                .min()
                .orElse(0);
    }

    private static List<HeatFork> at(Distance distance, List<HeatFork> forks) {
        return forks.stream().flatMap(each -> each.at(distance).stream()).toList();
    }

    private static List<HeatFork> warned(List<HeatFork> forks, String warning) {
        return forks.stream().map(each -> each.withWarning(warning)).toList();
    }
}
