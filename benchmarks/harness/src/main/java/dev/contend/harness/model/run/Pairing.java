package dev.contend.harness.model.run;

/** How the contenders of a case share the machine. */
public enum Pairing {
    /** All are alive together and take turns, one iteration each. */
    LOCKSTEP,
    /** Whole forks, one after the other in shuffled order. */
    FORKS
}
