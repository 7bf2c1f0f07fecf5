package dev.contend.cli.report;

import dev.contend.harness.analysis.compare.Comparison;
import dev.contend.harness.analysis.compare.MetricVerdict;
import dev.contend.harness.model.Matchup;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.model.Versus;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what, in results from anywhere, names the contenders. */
final class ContenderDetection {
    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i).*(impl(ementation)?|lib(rary)?|algo(rithm)?|engine|provider|backend|variant|strategy|^source)(_?(name|type|class))?");

    private final Versus versus;

    private ContenderDetection(String name, List<Result> results) {
        versus = Versus.of(name, results.stream().map(Result::key));
    }

    /** @throws InputException if no result has such a parameter */
    static ContenderDetection named(String versus, List<Result> results) {
        var known = new ArrayList<>(parameters(results));
        known.addAll(Versus.NAME_PARTS);
        if (!known.contains(versus)) {
            throw Spelling.unknown("--versus: no result has a parameter '" + versus + "'", versus, known);
        }
        return new ContenderDetection(versus, results);
    }

    /**
     * The usual parameter if the results have it, else one whose name gives it away. Anything else is only suggested:
     * {@code get} and {@code put} are no rivals, and calling one the winner would mislead.
     *
     * @param wantsRanking false for a comparison, which misses nothing without contenders
     */
    static ContenderDetection guessed(String usual, List<Result> results, boolean wantsRanking, Consumer<String> hint) {
        var fallback = new ContenderDetection(usual, results);
        if (fallback.makesCases(results)) {
            return fallback;
        }
        List<String> choices = Stream.concat(
                        parameters(results).stream().filter(name -> !isNumeric(name, results)),
                        Versus.NAME_PARTS.stream())
                .distinct()
                .filter(name -> new ContenderDetection(name, results).makesCases(results))
                .toList();
        List<String> telling =
                choices.stream().filter(TELLING_NAME.asMatchPredicate()).toList();
        if (parameters(results).contains(usual) || choices.isEmpty()) {
            return fallback;
        }
        if (telling.size() == 1) {
            hint.accept("The values of '" + telling.getFirst()
                    + "' are taken to be the contenders. If they are not, use --versus.");
            return new ContenderDetection(telling.getFirst(), results);
        }
        if (wantsRanking) {
            hint.accept("Nothing is ranked, since no parameter is called '" + usual
                    + "'. Name what the contenders differ in: "
                    + choices.stream()
                            .map(name -> "--versus " + Arguments.quote(name))
                            .collect(Collectors.joining(" or "))
                    + ".");
        }
        return fallback;
    }

    Results arrange(List<Result> results, List<Matchup> matchups) {
        return versus.arrange(results, matchups);
    }

    /** The same verdicts, under the keys that {@link #arrange} gives. */
    Comparison arrange(Comparison comparison) {
        List<MetricVerdict> judgements = comparison.judgements().stream()
                .map(j -> new MetricVerdict(
                        versus.asContender(j.key()),
                        j.metric(),
                        j.unit(),
                        j.better(),
                        j.base(),
                        j.candidate(),
                        j.change(),
                        j.threshold(),
                        j.verdict(),
                        j.outlook(),
                        j.remark()))
                .toList();
        return new Comparison(judgements, comparison.policy(), comparison.notes());
    }

    private boolean makesCases(List<Result> results) {
        return results.stream()
                        .map(result -> versus.caseOf(result.key()))
                        .distinct()
                        .count()
                < results.size();
    }

    private static SortedSet<String> parameters(List<Result> results) {
        return results.stream()
                .flatMap(result -> result.key().params().keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Sizes and counts are workloads. */
    private static boolean isNumeric(String parameter, List<Result> results) {
        return results.stream()
                .flatMap(result -> Stream.ofNullable(result.key().params().get(parameter)))
                .distinct()
                .allMatch(value -> value.matches("[-+]?[\\d.,_]+([eE][-+]?\\d+)?"));
    }
}
