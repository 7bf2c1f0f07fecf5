package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.Ratio;
import dev.contend.harness.model.Result;
import dev.contend.harness.report.text.Figures;
import dev.contend.harness.report.text.RankingSentences;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workload's answer in a sentence or two. */
final class Headline {
    private static final int MOST_WINNERS_NAMED = 3;

    private Headline() {}

    static String of(List<RankedCase> contests) {
        return (contests.size() == 1 ? single(contests.getFirst()) : several(contests)) + caveats(contests);
    }

    private static String single(RankedCase ranked) {
        Standing standing = ranked.standing();
        if (ranked.ranking().isDisturbed()) {
            return RankingSentences.NO_VERDICT + ".";
        }
        if (standing.isUndecided()) {
            return "Undecided between " + AnswerPhrases.list(ranked.unbeaten()) + ": " + ranked.top() + " scored "
                    + ranked.openMargin() + ".";
        }
        if (standing.isTie()) {
            return "A tie between " + AnswerPhrases.list(ranked.best())
                    + (ranked.criterion() == Criterion.MESSAGES ? " for the fewest messages." : ".");
        }
        Ratio lead = standing.lead();
        Result next = standing.next();
        if (lead == null || next == null) {
            return "Only " + ranked.top() + " has a score.";
        }
        return ranked.top() + " " + wins(List.of(ranked)) + ": "
                + RankedCase.margin(lead, ranked.names().contender(next), ranked.criterion()) + ".";
    }

    private static String several(List<RankedCase> contests) {
        String everywhere = contests.size() == 2 ? "both cases" : "all " + contests.size() + " cases";
        List<RankedCase> won = contests.stream()
                .filter(ranked ->
                        !ranked.standing().isTie() && !ranked.standing().isUndecided())
                .toList();
        long ties =
                contests.stream().filter(ranked -> ranked.standing().isTie()).count();
        long open = contests.size() - won.size() - ties;
        if (contests.stream().allMatch(ranked -> ranked.ranking().isDisturbed())) {
            return RankingSentences.NO_VERDICT + ".";
        }
        if (won.isEmpty() && open > 0) {
            return "Undecided in "
                    + (ties == 0 ? everywhere : open + " of " + contests.size() + " cases, and a tie in " + ties) + ".";
        }
        if (won.isEmpty()) {
            var always = new ArrayList<>(contests.getFirst().best());
            contests.forEach(ranked -> always.retainAll(ranked.best()));
            return "A tie in " + everywhere
                    + (always.isEmpty() ? "." : ", with " + AnswerPhrases.list(always) + " always among the best.");
        }
        String doubt = won.stream()
                        .anyMatch(ranked -> ranked.standing().lead() != null
                                && !ranked.standing().isClear())
                ? " There are too few forks to be sure."
                : "";
        List<Map.Entry<String, Long>> winners = won.stream()
                .collect(Collectors.groupingBy(RankedCase::top, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        String first = winners.getFirst().getKey();
        String opening = first + " " + wins(won) + " in ";
        if (winners.size() == 1 && ties + open == 0) {
            return opening + everywhere + range(won) + "." + doubt;
        }
        opening += winners.getFirst().getValue() + " of " + contests.size() + " cases";
        if (winners.size() == 1 && ties == 0) {
            return opening + range(won) + "; " + (open == 1 ? "the other is" : "the others are") + " undecided."
                    + doubt;
        }
        if (open == 0 && contests.stream().allMatch(ranked -> ranked.best().contains(first))) {
            return opening + range(won) + ", and ties for the lead in the " + (ties == 1 ? "other." : "others.")
                    + doubt;
        }
        var rest = new StringBuilder();
        winners.stream()
                .limit(MOST_WINNERS_NAMED)
                .skip(1)
                .forEach(winner -> rest.append(", " + winner.getKey() + " in " + winner.getValue()));
        if (winners.size() > MOST_WINNERS_NAMED) {
            rest.append(", others in "
                    + winners.stream()
                            .skip(MOST_WINNERS_NAMED)
                            .mapToLong(Map.Entry::getValue)
                            .sum());
        }
        return "It depends: " + opening + rest
                + (ties == 0 ? "" : ties == 1 ? "; 1 is a tie" : "; " + ties + " are ties")
                + (open == 0 ? "." : "; " + open + (open == 1 ? " is" : " are") + " undecided.") + doubt;
    }

    private static String wins(List<RankedCase> won) {
        Criterion criterion = won.getFirst().criterion();
        return criterion != Criterion.SPEED
                        || won.stream().allMatch(ranked -> ranked.standing().isClear())
                ? criterion.wins
                : "scored best";
    }

    private static String range(List<RankedCase> won) {
        var leads = won.stream()
                .flatMap(ranked -> Stream.ofNullable(ranked.standing().lead()))
                .mapToDouble(lead -> Math.exp(lead.log()))
                .filter(Double::isFinite)
                .summaryStatistics();
        if (leads.getCount() < won.size()) {
            return "";
        }
        String least = Figures.number(leads.getMin()) + "x";
        String most = Figures.number(leads.getMax()) + "x";
        return " (" + won.getFirst().criterion().margin(least.equals(most) ? least : least + " to " + most, "the next")
                + ")";
    }

    private static String caveats(List<RankedCase> contests) {
        var cases = new LinkedHashMap<String, Integer>();
        contests.forEach(ranked ->
                ranked.marks().forEach(mark -> cases.merge(mark.contender() + " " + mark.fault(), 1, Integer::sum)));
        List<String> caveats = cases.entrySet().stream()
                .map(each -> each.getKey()
                        + (contests.size() == 1 ? "" : " in " + AnswerPhrases.count(each.getValue(), "case")))
                .toList();
        return caveats.isEmpty() ? "" : " But " + AnswerPhrases.list(caveats) + ".";
    }
}
