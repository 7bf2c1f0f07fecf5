package dev.contend.suites.process;

import dev.contend.process.Body;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import java.util.List;
import java.util.function.Supplier;

/** {@code Par}, or {@code Fork} and its join. Nested ones inherit the execution, and so stay in one group or trace. */
record ContendConstruct(Supplier<Execution> executions, boolean forks) implements Construct {
    @Override
    public Job parallel(List<Job> members) {
        List<Body> bodies = bodies(members);
        return forks ? () -> Fork.start(executions.get(), bodies).join() : () -> Par.run(executions.get(), bodies);
    }

    @Override
    public Job nested(List<Job> members) {
        List<Body> bodies = bodies(members);
        return forks ? () -> Fork.start(bodies).join() : () -> Par.run(bodies);
    }

    private static List<Body> bodies(List<Job> members) {
        return members.stream().<Body>map(member -> _ -> member.run()).toList();
    }
}
