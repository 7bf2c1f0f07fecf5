package dev.contend.harness.analysis.history;

/**
 * A least-squares fit to a stretch of values: level up to index {@code from}, a straight line to {@code to}, and level
 * from there. A step is a ramp between neighbours. The variances are in units of the noise's.
 *
 * @param misfit the sum of the squared residuals over the stretch
 */
record Ramp(
        int from,
        int to,
        double before,
        double after,
        double beforeVariance,
        double afterVariance,
        double sizeVariance,
        double misfit) {

    boolean isStep() {
        return to == from + 1;
    }

    double size() {
        return after - before;
    }

    double at(int index) {
        return before + size() * progress(index);
    }

    /** From 0 before the ramp to 1 after it. */
    double progress(int index) {
        return Math.clamp((index - from) / (double) (to - from), 0, 1);
    }

    /** The whole way from this ramp's old level to a later one's new level. */
    Ramp through(Ramp last) {
        return last.equals(this)
                ? this
                : new Ramp(
                        from,
                        last.to,
                        before,
                        last.after,
                        beforeVariance,
                        last.afterVariance,
                        beforeVariance + last.afterVariance,
                        Double.NaN);
    }
}
