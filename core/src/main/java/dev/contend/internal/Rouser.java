package dev.contend.internal;

/** A primitive that counts on a thread which it has woken to wake the next, and so must know when that one cannot. */
public interface Rouser {
    /** Attends to the waiters anew, and counts on none whose hook {@linkplain WaitHook#maySpin may not spin}. */
    void settleNow();
}
