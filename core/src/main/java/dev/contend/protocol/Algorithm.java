package dev.contend.protocol;

import java.util.Locale;
import java.util.Set;

/** An algorithm as a whole, which makes its nodes. */
public interface Algorithm {
    /** Its name as a constant, such as {@code TOKEN_RING}. */
    String name();

    /** Its name on the command line, such as {@code token-ring}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Node newNode(Context context);

    /** Within these it keeps its promises. */
    Set<Assumption> assumptions();

    int fewestNodes();
}
