package dev.contend.suites.worker;

/** Verifies that each member of a group has run exactly once by the end of each round. */
public final class RanOnceCheck {
    /** Plain, since whoever joins the members must make their writes visible. */
    private final int[] answers;

    private int round;

    public RanOnceCheck(int members) {
        answers = new int[members];
    }

    public void answer(int member) {
        answers[member]++;
    }

    public void endRound() {
        round++;
        for (int member = 0; member < answers.length; member++) {
            if (answers[member] != round) {
                throw new AssertionError("member " + member + " of " + answers.length + " had run "
                        + (answers[member] - round + 1) + " times when its group was joined");
            }
        }
    }
}
