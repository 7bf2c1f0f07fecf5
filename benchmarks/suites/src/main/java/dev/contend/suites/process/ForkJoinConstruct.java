package dev.contend.suites.process;

import java.util.List;
import java.util.concurrent.RecursiveAction;

/** Tasks in the common pool, with the caller's help. The members are split in halves, so that a thief takes many at once. */
final class ForkJoinConstruct implements Construct {
    @Override
    public Job parallel(List<Job> members) {
        return () -> new Range(members, 0, members.size()).invoke();
    }

    @SuppressWarnings("serial") // Never serialised.
    private static final class Range extends RecursiveAction {
        private final List<Job> members;
        private final int from;
        private final int to;

        Range(List<Job> members, int from, int to) {
            this.members = members;
            this.from = from;
            this.to = to;
        }

        @Override
        protected void compute() {
            if (to - from == 1) {
                members.get(from).runUnchecked();
            } else {
                int middle = (from + to) >>> 1;
                invokeAll(new Range(members, from, middle), new Range(members, middle, to));
            }
        }
    }
}
