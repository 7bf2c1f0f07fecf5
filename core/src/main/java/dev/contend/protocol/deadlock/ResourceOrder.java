package dev.contend.protocol.deadlock;

import dev.contend.protocol.Context;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Locks are taken one at a time in their global order, so a transaction first takes any lower one that it needs later. */
final class ResourceOrder extends Site {
    private final Deque<Resource> untaken = new ArrayDeque<>();

    ResourceOrder(Context context) {
        super(context);
    }

    @Override
    void declare(List<Resource> claim) {
        untaken.clear();
        claim.stream().sorted().forEach(untaken::add);
    }

    @Override
    List<List<Resource>> roundsFor(List<Resource> locks) {
        Resource highest = Collections.max(locks);
        List<List<Resource>> rounds = new ArrayList<>();
        while (!untaken.isEmpty() && untaken.getFirst().compareTo(highest) <= 0) {
            rounds.add(List.of(untaken.removeFirst()));
        }
        return rounds;
    }
}
