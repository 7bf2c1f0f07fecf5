package dev.contend.harness.report.text;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.analysis.stats.MatchupSummary;
import dev.contend.harness.analysis.stats.Ranking;
import dev.contend.harness.analysis.stats.Ranking.Place;
import dev.contend.harness.analysis.stats.Reversal;
import dev.contend.harness.model.Distance;
import dev.contend.harness.model.Metric;
import dev.contend.harness.model.MetricDescriptor;
import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run's results as plain text: a ranking for each case, one table of all lone benchmarks, then the matchups. */
public final class RankingTable {
    private static final int LINE_WIDTH = 110;

    private static final String SIMULATION =
            "T is a message's mean delay, and " + RankingSentences.SIMULATED_SCORE + ".";

    private final DisplayNames names;
    private final Function<List<Result>, String> settling;
    private final List<String> lines = new ArrayList<>();

    private RankingTable(DisplayNames names, Function<List<Result>, String> settling) {
        this.settling = settling;
        this.names = names;
    }

    /**
     * Lines that each end in a line feed; nothing for no results.
     *
     * @param settling gives the command that would measure some contenders of a case until they are settled
     */
    public static String render(Results results, Function<List<Result>, String> settling) {
        var table = new RankingTable(new DisplayNames(results), settling);
        var lone = new ArrayList<Result>();
        results.byCase().forEach((key, contenders) -> {
            if (contenders.size() == 1) {
                lone.addAll(contenders);
            } else {
                table.addCase(key, Ranking.of(contenders));
            }
        });
        if (!lone.isEmpty()) {
            table.addLone(lone);
        }
        table.addMatchups(results);
        return table.lines.stream().map(line -> line + "\n").collect(joining());
    }

    private void addCase(ResultKey key, Ranking ranking) {
        List<Result> scored = ranking.places().stream().map(Place::result).toList();
        startBlock(names.of(key)
                + RankingSentences.distance(scored)
                        .map(distance -> " (" + distance + ")")
                        .orElse(""));
        List<String> notes = warnings(scored);
        if (scored.stream().anyMatch(Result::isSimulated)) {
            addSimulated(scored, notes);
        } else {
            addSentence(RankingSentences.of(ranking, names));
            if (!scored.isEmpty()) {
                addPlaces(ranking, notes);
            }
            Reversal.among(scored).ifPresent(reversal -> addSentence(RankingSentences.of(reversal, names)));
            if (!ranking.undecided().isEmpty()) {
                List<Result> open = Stream.concat(
                                scored.stream().limit(1),
                                ranking.undecided().stream().map(Place::result))
                        .toList();
                // Not broken into lines, so that it can be pasted.
                lines.add("  To settle it: " + DisplayNames.printable(settling.apply(open)));
            }
        }
        addFailures(ranking.unranked(), names::contender);
        addNotes(notes);
    }

    private void addPlaces(Ranking ranking, List<String> notes) {
        Place best = ranking.places().getFirst();

        var table = new TextTable<>(ranking.places());
        table.left("", place -> names.contender(place.result()) + marks(place.result(), notes));
        table.right(
                DisplayNames.printable(best.primary().unit()),
                place -> Figures.number(place.primary().estimate().value()));
        table.right(
                "slower",
                place -> place.equals(best)
                        ? (ranking.isDisturbed() ? "" : "best")
                        : Figures.times(place.behind().estimate()));
        table.left(
                Figures.CONFIDENCE + " interval",
                place -> place.equals(best)
                        ? ""
                        : (Figures.interval(place.behind().estimate()) + " " + RankingSentences.word(place, ranking))
                                .strip());
        DetailColumns.addTo(table, Place::result);
        lines.addAll(table.lines());
    }

    /** Names no winner, since an algorithm that is quick to simulate need not be quick. */
    private void addSimulated(List<Result> scored, List<String> notes) {
        addSentence("Fewest messages first. " + SIMULATION);
        var table = new TextTable<>(scored.stream()
                .sorted(Comparator.comparingDouble(result -> result.metric(MetricDescriptor.MESSAGES)
                        .map(metric -> metric.estimate().value())
                        .orElse(Double.NaN)))
                .toList());
        table.left("", result -> names.contender(result) + marks(result, notes));
        DetailColumns.addTo(table, Function.identity());
        table.right("score", result -> DetailColumns.quantity(result.primary().orElseThrow()));
        lines.addAll(table.lines());
    }

    private void addLone(List<Result> results) {
        List<Result> scored =
                results.stream().filter(result -> result.primary().isPresent()).toList();
        List<String> notes = warnings(scored);
        startBlock(lines.isEmpty() ? "Benchmarks" : "Other benchmarks");
        if (scored.stream().anyMatch(Result::isSimulated)) {
            addSentence(SIMULATION);
        }
        if (!scored.isEmpty()) {
            Function<Result, Metric> primary = result -> result.primary().orElseThrow();
            var table = new TextTable<>(scored);
            table.left("", result -> names.of(result.key()) + marks(result, notes));
            table.right(
                    "score",
                    primary.andThen(metric -> Figures.number(metric.estimate().value())));
            table.left("", primary.andThen(metric -> DisplayNames.printable(metric.unit())));
            table.left(
                    Figures.CONFIDENCE + " interval",
                    primary.andThen(metric ->
                            metric.estimate().hasInterval() ? Figures.interval(metric.estimate()) : "too few forks"));
            table.left("cores", result -> result.distance().map(Distance::word).orElse(""));
            DetailColumns.addTo(table, Function.identity());
            lines.addAll(table.lines());
        }
        addFailures(
                results.stream().filter(result -> result.primary().isEmpty()).toList(),
                result -> names.of(result.key()));
        addNotes(notes);
    }

    private void addMatchups(Results results) {
        List<MatchupSummary> summaries = results.matchups().stream()
                .flatMap(matchup -> MatchupSummary.of(matchup, results).stream())
                .toList();
        if (!summaries.isEmpty()) {
            startBlock("Like for like");
            summaries.forEach(summary -> addSentence(RankingSentences.of(summary, names)));
        }
    }

    private void addFailures(List<Result> failed, Function<Result, String> name) {
        for (var result : failed) {
            addSentence(name.apply(result) + " FAILED: "
                    + DisplayNames.printable(Objects.requireNonNullElse(result.failure(), "no score")));
        }
    }

    private static List<String> warnings(List<Result> results) {
        return results.stream()
                .flatMap(result -> result.warnings().stream())
                .distinct()
                .toList();
    }

    private static String marks(Result result, List<String> notes) {
        return result.warnings().isEmpty()
                ? ""
                : result.warnings().stream()
                        .map(warning -> notes.indexOf(warning) + 1)
                        .distinct()
                        .sorted()
                        .map(String::valueOf)
                        .collect(joining(",", " (", ")"));
    }

    private void addNotes(List<String> notes) {
        for (int note = 0; note < notes.size(); note++) {
            addSentence("(" + (note + 1) + ") " + DisplayNames.printable(notes.get(note)));
        }
    }

    private void startBlock(String heading) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.add(heading);
    }

    /** Breaks a long sentence at spaces, and indents what follows the first line further. */
    private void addSentence(String sentence) {
        String rest = "  " + sentence;
        String indent = "    ";
        int space;
        while (rest.length() > LINE_WIDTH && (space = rest.lastIndexOf(' ', LINE_WIDTH)) > indent.length()) {
            lines.add(rest.substring(0, space));
            rest = indent + rest.substring(space + 1);
        }
        lines.add(rest);
    }
}
