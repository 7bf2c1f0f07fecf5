package dev.contend.protocol.mutex;

import java.util.List;

/** Decides whom the coordinator of the central mutex lets in next. It must be deterministic, and may keep state in fields. */
public interface SchedulingPolicy {
    /** Returns one of the ids that wait. They are in the order of their arrival, and there is at least one. */
    int choose(List<Integer> waiting);
}
