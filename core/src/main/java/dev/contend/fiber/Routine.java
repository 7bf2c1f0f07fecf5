package dev.contend.fiber;

/** What a fiber does. */
@FunctionalInterface
public interface Routine {
    void run() throws Exception;
}
