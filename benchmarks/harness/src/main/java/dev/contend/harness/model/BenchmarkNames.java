package dev.contend.harness.model;

/** JMH's tables shorten names: they drop the packages that all share, and cut the others to their first letters. */
public final class BenchmarkNames {
    private BenchmarkNames() {}

    /** Whether {@code shortened} is {@code full} or could stand for it, as {@code c.a.Maps.get} for {@code com.acme.Maps.get}. */
    public static boolean fits(String shortened, String full) {
        String[] few = shortened.split("\\.", -1);
        String[] all = full.split("\\.", -1);
        int dropped = all.length - few.length;
        if (dropped < 0) {
            return false;
        }
        for (int i = 0; i < few.length; i++) {
            boolean initial = i < few.length - 2 && few[i].length() == 1 && all[dropped + i].startsWith(few[i]);
            if (!initial && !few[i].equals(all[dropped + i])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether {@code name} goes with {@code one} and not with {@code other}, though it fits both. JMH drops only what all
     * names share, so a name with a namesake in a subpackage is the one that has lost its whole package.
     */
    public static boolean isCloser(String name, String one, String other) {
        if (depth(name) > depth(other)) {
            return depth(one) > depth(other);
        }
        String onePackage = one.substring(0, one.lastIndexOf('.', one.lastIndexOf('.') - 1) + 1);
        return depth(one) < depth(other) && other.startsWith(onePackage);
    }

    private static long depth(String name) {
        return name.chars().filter(c -> c == '.').count();
    }
}
