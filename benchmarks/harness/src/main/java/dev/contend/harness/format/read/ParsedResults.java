package dev.contend.harness.format.read;

import dev.contend.harness.model.Result;
import dev.contend.harness.model.ResultKey;
import dev.contend.harness.model.Source;
import dev.contend.harness.model.Source.Coverage;
import dev.contend.harness.model.input.Arguments;
import dev.contend.harness.model.input.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the readers have found in one file so far. */
final class ParsedResults {
    private static final int MOST_WARNINGS = 20;

    private final List<Repeats.Occurrence> found = new ArrayList<>();
    private final Map<ResultKey, Integer> inThisTable = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private int warningsLeftOut;
    private int earlierTables;
    private int tables;
    private @Nullable Coverage coverage;

    record Found(Result result, FileLocation place) {}

    /** A result that its table has already begins another, as in a file that runs were appended to. */
    void add(Result result, FileLocation place) {
        int table = earlierTables + inThisTable.merge(result.key(), 1, Integer::sum);
        tables = Math.max(tables, table);
        found.add(new Repeats.Occurrence(result, place, "table " + table));
    }

    void endTable() {
        earlierTables = tables;
        inThisTable.clear();
    }

    /** Counted from 1. */
    void keepTable(int number, Path file) {
        if (number < 1 || number > tables) {
            throw new InputException(file + " has no table " + number + ": it has " + tables + ".");
        }
        found.removeIf(each -> !each.origin().equals("table " + number));
    }

    void warn(String warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(warning);
        } else {
            warningsLeftOut++;
        }
    }

    /** Of all that a file shows, the most doubtful counts. */
    void covers(Coverage shown) {
        coverage = coverage == null ? shown : Collections.max(List.of(coverage, shown));
    }

    void cutShort(String warning) {
        covers(Coverage.CUT_SHORT);
        warn(warning);
    }

    boolean has(ResultKey key) {
        return found.stream().anyMatch(each -> each.result().key().equals(key));
    }

    Source toSource(String name, @Nullable String cpuModel, @Nullable Integer cores) {
        var repeats = new Repeats(found, this::warn);
        var told = new ArrayList<>(warnings);
        if (warningsLeftOut > 0) {
            told.add(name + ": and " + warningsLeftOut + " more warnings.");
        }
        String choice = " Choose one of its " + tables + " tables by its number, as in "
                + Arguments.quote(name + "#" + tables) + ".";
        return new Source(
                name,
                repeats.results(),
                cpuModel,
                cores,
                told,
                coverage == null ? Coverage.SCORES_ONLY : coverage,
                repeats.first().map(repeat -> repeat + choice).orElse(null));
    }
}
