package dev.contend.parallel;

import java.util.List;

/**
 * Consecutive elements that one worker takes in one piece.
 *
 * @param elements never empty, and not to be changed
 * @param from the index of the first among all the elements
 * @param worker the id of the worker, from 0
 * @param <T> the type of the elements
 */
public record Partition<T>(List<T> elements, int from, int worker) {
    /** The index after the last. */
    public int to() {
        return from + elements.size();
    }
}
