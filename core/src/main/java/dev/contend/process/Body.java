package dev.contend.process;

/** What a process does. {@link Self} gives it its environment. */
@FunctionalInterface
public interface Body {
    /** Runs the process whose id, its place among the members of its constructor from 0, is {@code pid}. */
    void run(int pid) throws Exception;
}
