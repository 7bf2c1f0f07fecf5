package dev.contend.harness.report.answer;

import dev.contend.harness.analysis.stats.ScalabilityFit;
import dev.contend.harness.model.Estimate;
import dev.contend.harness.report.text.Figures;

/** A scalability fit in words. */
public final class FitPhrases {
    private FitPhrases() {}

    /** Such as {@code contention 0.0500 [0.0400, 0.0600], coherence 0.00100 [0.000900, 0.00110], peak at 31 cores [29, 33]}. */
    public static String of(ScalabilityFit fit) {
        return "contention " + figure(fit.contention()) + ", coherence " + figure(fit.coherence()) + ", "
                + fit.peak().map(cores -> peak(cores, fit.mostCores())).orElse("no peak in sight")
                + (fit.isPoor() ? "; a poor fit, typically off by " + AnswerPhrases.percent(fit.misfit()) : "");
    }

    private static String peak(Estimate cores, int measured) {
        return "peak at " + AnswerPhrases.count((int) Math.round(cores.value()), "core")
                + (cores.high() > 1
                        ? " [" + (long) Math.floor(cores.low()) + ", " + (long) Math.ceil(cores.high()) + "]"
                        : "")
                + (cores.value() > measured ? ", beyond the " + measured + " measured" : "");
    }

    private static String figure(Estimate estimate) {
        return Figures.number(estimate.value()) + " "
                + (estimate.hasInterval() ? Figures.interval(estimate) : "(no interval)");
    }
}
