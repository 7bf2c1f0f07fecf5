package dev.contend.suites.fiber;

import java.util.function.IntPredicate;

/** Something whose tasks can give way to each other. */
interface Switcher {
    /** Each task gives way for as long as it is told to go on. Returns when all have ended. */
    void takeTurns(int tasks, IntPredicate goesOn) throws InterruptedException;
}
