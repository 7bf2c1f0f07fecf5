package dev.contend.harness.report.answer;

import dev.contend.harness.model.Result;
import dev.contend.harness.model.Results;
import dev.contend.harness.report.answer.Answers.Answer;
import dev.contend.harness.report.text.DisplayNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The few lines that end a run: who won what, and what is still open. */
public final class Conclusions {
    private Conclusions() {}

    /** A line for each class of benchmarks that has rivals, then one on the open cases. Nothing if no case has rivals. */
    public static List<String> of(Results results) {
        var names = new DisplayNames(results);
        var bySuite = new LinkedHashMap<String, List<Standing>>();
        for (Answer answer : Answers.of(results)) {
            String name = answer.workload().shortName();
            bySuite.computeIfAbsent(name.substring(0, Math.max(0, name.indexOf('.'))), _ -> new ArrayList<>())
                    .addAll(answer.standings());
        }
        var lines = new ArrayList<String>();
        bySuite.forEach(
                (suite, standings) -> lines.add(DisplayNames.printable(suite) + ": " + tally(standings, names) + "."));
        if (results.all().stream().anyMatch(Result::isDisturbed)) {
            lines.add("Other work kept the machine too busy for some cases. Stop it, and run them again.");
        }
        if (bySuite.values().stream().flatMap(List::stream).anyMatch(Standing::isUndecided)) {
            lines.add("Under each undecided case is the command that would settle it.");
        }
        if (!bySuite.isEmpty()) {
            lines.add(
                    "A winner holds for its case: take the one most like your workload, or measure yours with -p and --threads.");
        }
        return lines;
    }

    private static String tally(List<Standing> standings, DisplayNames names) {
        var wins = new LinkedHashMap<String, Integer>();
        standings.stream()
                .filter(Standing::isClear)
                .forEach(standing -> wins.merge(names.contender(standing.best().getFirst()), 1, Integer::sum));
        var parts = new ArrayList<String>();
        wins.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .forEach(winner ->
                        parts.add(winner.getKey() + " wins " + AnswerPhrases.count(winner.getValue(), "case")));
        int ties = (int) standings.stream().filter(Standing::isTie).count();
        long open = standings.stream()
                .filter(standing -> !standing.isClear() && !standing.isTie())
                .count();
        if (ties > 0) {
            parts.add(AnswerPhrases.count(ties, "tie"));
        }
        if (open > 0) {
            parts.add(open + " undecided");
        }
        return String.join(", ", parts);
    }
}
