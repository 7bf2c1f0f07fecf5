package dev.contend.simulation.search;

/**
 * One thing that can happen next.
 *
 * @param index among what is pending, the experiment's actions, or the faults
 * @param optional whether it is a fault or a request that need never come, so that a run can end without it
 */
record Move(Kind kind, int index, boolean optional) {
    enum Kind {
        ARRIVE,
        RUN_OUT,
        LOSE,
        ACT,
        STRIKE,
        HEAL,
        TICK
    }

    /** Its name in a schedule, which a shell takes as it is. */
    String label(GlobalState state) {
        return switch (kind) {
            case ARRIVE, RUN_OUT -> name(state);
            case LOSE -> "lose" + name(state);
            case ACT -> "act" + (index + 1);
            case STRIKE -> "fault" + (index + 1);
            case HEAL -> "heal" + (index + 1);
            case TICK -> "tick";
        };
    }

    private String name(GlobalState state) {
        Pending own = state.pending.get(index);
        long ahead = state.pending.subList(0, index).stream()
                .filter(other -> name(other).equals(name(own)))
                .count();
        return name(own) + (ahead == 0 ? "" : "." + (ahead + 1));
    }

    private static String name(Pending pending) {
        return switch (pending.kind()) {
            case MESSAGE, RETURNABLE_MESSAGE -> pending.from() + ":" + pending.to();
            case COMMAND, COMMAND_AFTER_BACK_OFF -> "app" + pending.to();
            case TIMER -> "timer" + pending.to();
            case SUSPICION -> "suspect" + pending.from() + ":" + pending.to();
            case RETURN -> "return" + pending.from() + ":" + pending.to();
        };
    }
}
