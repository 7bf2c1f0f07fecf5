package dev.contend.fiber;

import dev.contend.channel.Channel;
import dev.contend.channel.Select;
import dev.contend.fiber.FiberList.Wait;
import dev.contend.internal.OwnedResource;
import dev.contend.sync.Barrier;
import dev.contend.sync.Event;
import dev.contend.sync.Semaphore;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** Says who waits for what, a line for each fiber. Primitives have no names, so they are numbered as they come up. */
final class WaitReport {
    private static final int MOST_LINES = 20;
    private static final int MOST_HOLDERS = 5;

    private final Map<Long, String> names = new HashMap<>();
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    private WaitReport(List<Wait> waits) {
        waits.forEach(
                wait -> names.put(wait.thread().threadId(), wait.waiter().hook().name()));
    }

    static String of(List<Wait> waits) {
        WaitReport report = new WaitReport(waits);
        StringBuilder text = new StringBuilder();
        for (Wait wait : waits.subList(0, Math.min(waits.size(), MOST_LINES))) {
            text.append("\n  ").append(wait.waiter().hook().name());
            text.append(wait.waiter().hook().isCancelled() ? ", though cancelled," : "");
            text.append(" waits for ").append(report.describe(wait.waiter().blocker()));
            text.append(place(wait.thread()));
        }
        if (waits.size() > MOST_LINES) {
            text.append("\n  and ").append(waits.size() - MOST_LINES).append(" more");
        }
        return text.toString();
    }

    private String describe(Object blocker) {
        return switch (blocker) {
            case OwnedResource held when held instanceof Lock -> numbered("mutex", held) + ", held by " + holders(held);
            case OwnedResource held -> holders(held);
            case Channel<?> channel -> numbered("channel", channel);
            case Select<?> select -> numbered("select", select);
            case Semaphore semaphore -> numbered("semaphore", semaphore);
            case Barrier barrier -> numbered("barrier", barrier);
            case Event event -> numbered("event", event);
            case Condition condition -> numbered("condition", condition);
            case FiberGroup group -> numbered("group", group);
            case String text -> text;
            default -> numbered(blocker.getClass().getSimpleName(), blocker);
        };
    }

    private String numbered(String kind, Object primitive) {
        return kind + " #" + numbers.computeIfAbsent(primitive, _ -> numbers.size() + 1);
    }

    private String holders(OwnedResource held) {
        List<String> all = held.holders()
                .mapToObj(id -> names.getOrDefault(id, "thread " + id + ", which has ended or is outside"))
                .toList();
        String shown = String.join(", ", all.subList(0, Math.min(all.size(), MOST_HOLDERS)));
        return all.size() > MOST_HOLDERS ? shown + " and " + (all.size() - MOST_HOLDERS) + " more" : shown;
    }

    /** Where the user's code called ours. */
    private static String place(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|dev\\.contend)\\..*"))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }
}
