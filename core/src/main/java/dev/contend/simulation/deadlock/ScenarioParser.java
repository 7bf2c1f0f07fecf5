package dev.contend.simulation.deadlock;

import dev.contend.protocol.deadlock.Resource;
import dev.contend.simulation.Delay;
import dev.contend.simulation.NetworkConditions;
import dev.contend.simulation.Simulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one scenario, and refuses what no transaction could do. */
public final class ScenarioParser {
    private static final int LATEST = 100_000;

    /** A transaction as far as it has been read. */
    private record Draft(int node, List<TransactionPlan.Step> steps, Set<Resource> taken, Set<Resource> held) {
        double start() {
            return steps.getFirst().notBefore();
        }
    }

    private final Map<String, Resource> locks = new HashMap<>();
    private final Map<NetworkConditions.Link, Delay> slowLinks = new HashMap<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Integer, Draft> open = new HashMap<>();
    private final Map<Integer, Double> lastTimes = new HashMap<>();
    private final int chosenNodes;
    private int nodes;
    private int lineNumber;

    /** Takes the number of nodes from the text. */
    ScenarioParser() {
        this(0);
    }

    /** Unless it is 0, {@code chosenNodes} replaces the number in the text. */
    public ScenarioParser(int chosenNodes) {
        this.chosenNodes = chosenNodes;
    }

    /** Throws {@link IllegalArgumentException} with a message that names the line. */
    public Scenario parse(String text) {
        // Editors on Windows put a byte order mark first, and word processors use spaces that do not break.
        for (String line :
                text.replace('\uFEFF', ' ').replace('\u00A0', ' ').lines().toList()) {
            lineNumber++;
            String statement = line.replaceFirst("(?s)#.*", "")
                    .replace("->", " -> ")
                    .replace(',', ' ')
                    .strip();
            if (!statement.isEmpty()) {
                read(List.of(statement.split("\\s+", -1)));
            }
        }
        if (drafts.isEmpty()) {
            throw new IllegalArgumentException("The scenario has no step, such as 'at 0 node 1 takes A'");
        }
        open.values()
                .forEach(draft ->
                        draft.steps().add(new TransactionPlan.Step(TransactionPlan.Verb.COMMITS, List.of(), 0, 1)));
        drafts.sort(Comparator.comparingDouble(Draft::start));
        Map<Integer, List<TransactionPlan>> plans = new HashMap<>();
        long timestamp = 0;
        for (Draft draft : drafts) {
            plans.computeIfAbsent(draft.node(), _ -> new ArrayList<>())
                    .add(new TransactionPlan(++timestamp, draft.start(), List.copyOf(draft.steps())));
        }
        return new Scenario(nodes, slowLinks, plans);
    }

    private void read(List<String> words) {
        switch (words.getFirst().toLowerCase(Locale.ROOT)) {
            case "nodes" -> {
                expect(words.size() == 2, "nodes COUNT");
                check(nodes == 0, "the number of nodes is given twice");
                int written = whole(words.get(1));
                nodes = chosenNodes == 0 ? written : chosenNodes;
                check(
                        nodes >= 2 && nodes <= Simulator.MOST_NODES,
                        "there must be between 2 and " + Simulator.MOST_NODES + " nodes");
            }
            case "lock" -> {
                expect(words.size() == 4 && words.get(2).equalsIgnoreCase("at"), "lock NAME at NODE");
                String name = words.get(1);
                check(
                        locks.put(name, new Resource(name, node(words.get(3)))) == null,
                        "lock " + name + " is declared twice");
            }
            case "link" -> readLink(words);
            case "at" -> readStep(words);
            default -> throw error("a line starts with nodes, lock, link or at, not '" + words.getFirst() + "'");
        }
    }

    private void readLink(List<String> words) {
        expect(
                words.size() == 6 && words.get(2).equals("->") && words.get(4).equalsIgnoreCase("delay"),
                "link FROM -> TO delay TIME");
        NetworkConditions.Link link = new NetworkConditions.Link(node(words.get(1)), node(words.get(3)));
        check(link.from() != link.to(), "a link joins two different nodes");
        long ticks = Math.round(time(words.get(5)) * Simulator.T);
        check(ticks > 0, "a delay must be at least 0.001");
        check(slowLinks.put(link, new Delay.Constant(ticks)) == null, "this link has a delay already");
    }

    private void readStep(List<String> words) {
        expect(
                words.size() >= 5 && words.get(2).equalsIgnoreCase("node"),
                "at TIME node ID takes|releases|commits [LOCK...]");
        double time = time(words.get(1));
        int node = node(words.get(3));
        check(time >= lastTimes.getOrDefault(node, 0.0), "this step of node " + node + " is earlier than its last one");
        lastTimes.put(node, time);
        TransactionPlan.Verb verb = Stream.of(TransactionPlan.Verb.values())
                .filter(known -> known.name().equalsIgnoreCase(words.get(4)))
                .findFirst()
                .orElseThrow(() -> error("a node takes, releases or commits, not '" + words.get(4) + "'"));
        List<Resource> named = words.stream().skip(5).map(this::lock).toList();
        if (verb == TransactionPlan.Verb.TAKES && !open.containsKey(node)) {
            drafts.add(new Draft(node, new ArrayList<>(), new HashSet<>(), new HashSet<>()));
            open.put(node, drafts.getLast());
        }
        Draft draft = open.get(node);
        if (draft == null) {
            throw error("node " + node + " has no transaction under way: one begins by taking a lock");
        }
        if (verb == TransactionPlan.Verb.COMMITS) {
            check(named.isEmpty(), "a commit releases all locks, and names none");
            open.remove(node);
        } else {
            check(!named.isEmpty(), "name at least one lock");
        }
        for (Resource lock : named) {
            if (verb == TransactionPlan.Verb.TAKES) {
                check(draft.taken().add(lock), "node " + node + " takes " + lock.name() + " twice in one transaction");
                draft.held().add(lock);
            } else {
                check(draft.held().remove(lock), "node " + node + " does not hold " + lock.name());
            }
        }
        draft.steps().add(new TransactionPlan.Step(verb, named, time, 0));
    }

    private Resource lock(String name) {
        Resource lock = locks.get(name);
        if (lock == null) {
            throw error("there is no lock " + name + ": declare it first, with 'lock " + name + " at NODE'");
        }
        return lock;
    }

    private int node(String word) {
        check(nodes > 0, "'nodes COUNT' must come first");
        int node = whole(word);
        check(node >= 1 && node <= nodes, "there is no node " + node + ": the ids are 1 to " + nodes);
        return node;
    }

    private int whole(String word) {
        check(word.matches("[0-9]{1,9}"), "'" + word + "' is not a whole number of up to nine digits");
        return Integer.parseInt(word);
    }

    private double time(String word) {
        check(
                word.matches("[0-9]*\\.?[0-9]+") && Double.parseDouble(word) <= LATEST,
                "'" + word + "' is not a time between 0 and " + LATEST);
        return Double.parseDouble(word);
    }

    private void expect(boolean matches, String form) {
        check(matches, "expected '" + form + "'");
    }

    private void check(boolean holds, String complaint) {
        if (!holds) {
            throw error(complaint);
        }
    }

    private IllegalArgumentException error(String complaint) {
        return new IllegalArgumentException("Line " + lineNumber + ": " + complaint);
    }
}
