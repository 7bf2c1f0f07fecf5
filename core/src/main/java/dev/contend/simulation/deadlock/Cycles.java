package dev.contend.simulation.deadlock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Finds the nodes on cycles, as the strongly connected components of Kosaraju's algorithm, with no recursion. */
final class Cycles {
    private Cycles() {}

    /** The groups of nodes that all wait for each other, directly or not, ordered by their lowest ids. */
    static List<NavigableSet<Integer>> of(List<WaitForEdge> waits) {
        Map<Integer, List<Integer>> forwards = new HashMap<>();
        Map<Integer, List<Integer>> backwards = new HashMap<>();
        for (WaitForEdge wait : waits) {
            forwards.computeIfAbsent(wait.waiter(), _ -> new ArrayList<>()).add(wait.holder());
            backwards.computeIfAbsent(wait.holder(), _ -> new ArrayList<>()).add(wait.waiter());
        }
        List<Integer> finished = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        waits.forEach(wait -> visit(wait.waiter(), forwards, seen, finished));
        seen.clear();
        List<NavigableSet<Integer>> groups = new ArrayList<>();
        for (int node : finished.reversed()) {
            NavigableSet<Integer> group = new TreeSet<>();
            visit(node, backwards, seen, group);
            if (group.size() > 1) {
                groups.add(group);
            }
        }
        groups.sort(Comparator.comparing(NavigableSet::first));
        return groups;
    }

    private record Visit(int node, Iterator<Integer> rest) {}

    /** Adds each node that is reached for the first time, after those that it leads to. */
    private static void visit(
            int start, Map<Integer, List<Integer>> edges, Set<Integer> seen, Collection<Integer> finished) {
        Deque<Visit> stack = new ArrayDeque<>();
        Consumer<Integer> enter = node -> {
            if (seen.add(node)) {
                stack.push(new Visit(node, edges.getOrDefault(node, List.of()).iterator()));
            }
        };
        enter.accept(start);
        while (!stack.isEmpty()) {
            Iterator<Integer> rest = stack.getFirst().rest();
            if (rest.hasNext()) {
                enter.accept(rest.next());
            } else {
                finished.add(stack.pop().node());
            }
        }
    }
}
