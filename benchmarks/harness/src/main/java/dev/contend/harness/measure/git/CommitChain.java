package dev.contend.harness.measure.git;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lines of descent in the caller's repository. */
public final class CommitChain {
    private CommitChain() {}

    /** From one commit to another, each a parent of the next, by first parents where it can. Empty if there is no such line. */
    public static List<String> between(String older, String newer) {
        Map<String, List<String>> parents = new HashMap<>();
        Git.ask("rev-list", "--parents", "--ancestry-path", older + ".." + newer, "--")
                .orElse("")
                .lines()
                .map(line -> List.of(line.split(" ", -1)))
                .forEach(line -> parents.put(line.getFirst(), line.subList(1, line.size())));
        if (!parents.containsKey(newer)) {
            return List.of();
        }
        var chain = new ArrayList<>(List.of(newer));
        while (!chain.getLast().equals(older)) {
            chain.add(requireNonNull(parents.get(chain.getLast())).stream()
                    .filter(parent -> parent.equals(older) || parents.containsKey(parent))
                    .findFirst()
                    .orElseThrow());
        }
        return List.copyOf(chain.reversed());
    }

    /** The branch that a merge brought to this parent, from where it forked to the merge. Empty for any other commit. */
    public static List<String> mergedBy(String merge, String parent) {
        return Git.ask("rev-parse", merge + "^@")
                .orElse("")
                .lines()
                .filter(other -> !other.equals(parent))
                .flatMap(other -> Git.ask("merge-base", parent, other).map(fork -> between(fork, other)).stream())
                .filter(branch -> !branch.isEmpty())
                .map(branch -> Stream.concat(branch.stream(), Stream.of(merge)).toList())
                .findFirst()
                .orElse(List.of());
    }

    public static String subjectOf(String commit) {
        return Git.ask("log", "-1", "--no-show-signature", "--format=%s", commit, "--")
                .orElse("");
    }
}
