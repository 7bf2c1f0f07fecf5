package dev.contend.harness.analysis.profile;

import dev.contend.harness.analysis.profile.StackSamples.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** A frame of a differential flame graph, with the nanoseconds for each operation in it and in all that it calls. */
public record FlameNode(String name, double base, double candidate, List<FlameNode> children) {
    /** Narrower frames could not be seen, and would swell the page. */
    private static final double LEAST_SHARE = 0.004;

    private static final int MOST_DEPTH = 80;

    /** A stack with its time on each side. */
    record Weighted(List<Frame> stack, double base, double candidate) {}

    static FlameNode of(List<Weighted> stacks) {
        double least =
                LEAST_SHARE * stacks.stream().mapToDouble(Weighted::candidate).sum();
        return of("all", stacks, 0, least);
    }

    private static FlameNode of(String name, List<Weighted> stacks, int depth, double least) {
        var callees = new TreeMap<String, List<Weighted>>();
        double base = stacks.stream().mapToDouble(Weighted::base).sum();
        double candidate = stacks.stream().mapToDouble(Weighted::candidate).sum();
        stacks.stream()
                .filter(each -> each.stack.size() > depth && depth < MOST_DEPTH && candidate >= least)
                .forEach(each -> callees.computeIfAbsent(each.stack.get(depth).name(), _ -> new ArrayList<>())
                        .add(each));
        return new FlameNode(
                name,
                base,
                candidate,
                callees.entrySet().stream()
                        .map(callee -> of(callee.getKey(), callee.getValue(), depth + 1, least))
                        .filter(child -> child.candidate >= least)
                        .toList());
    }
}
