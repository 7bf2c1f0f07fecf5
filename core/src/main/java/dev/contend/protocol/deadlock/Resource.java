package dev.contend.protocol.deadlock;

import java.util.Comparator;

/** An exclusive lock, kept at a site. The natural order, by name and then site, is the global order of resources. */
public record Resource(String name, int site) implements Comparable<Resource> {
    private static final Comparator<Resource> ORDER =
            Comparator.comparing(Resource::name).thenComparingInt(Resource::site);

    @Override
    public int compareTo(Resource other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return name + "@" + site;
    }
}
