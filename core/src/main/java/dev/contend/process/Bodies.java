package dev.contend.process;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The checked forms of the constructors' arguments, made before any member starts. */
final class Bodies {
    private Bodies() {}

    static List<Body> of(Body... bodies) {
        return of(Arrays.asList(Objects.requireNonNull(bodies, "The bodies are null")));
    }

    static List<Body> of(List<? extends Body> bodies) {
        List<Body> copy = new ArrayList<>(Objects.requireNonNull(bodies, "The bodies are null"));
        if (copy.contains(null)) {
            throw new NullPointerException("Body " + copy.indexOf(null) + " is null");
        }
        return copy;
    }

    static List<Body> copies(int count, Body body) {
        if (count < 0) {
            throw new IllegalArgumentException("The number of copies is negative: " + count);
        }
        return Collections.nCopies(count, Objects.requireNonNull(body, "The body is null"));
    }
}
