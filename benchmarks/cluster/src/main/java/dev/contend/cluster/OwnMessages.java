package dev.contend.cluster;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Message;
import dev.contend.simulation.user.UserAlgorithm;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.security.CodeSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The messages of users' algorithms that may travel to and from this JVM. They come from the classes that its own user has
 * named. The wire names one by a hash of its layout, so it can neither load a class nor mistake another version of one.
 */
final class OwnMessages {
    private static final Map<Integer, Class<?>> BY_KEY = new ConcurrentHashMap<>();
    private static final Map<Class<?>, Integer> KEYS = new ConcurrentHashMap<>();

    private OwnMessages() {}

    /**
     * Lets the algorithm's messages travel, and returns the name under which a node knows it.
     *
     * @throws IllegalArgumentException if one cannot
     */
    static String admit(Algorithm algorithm) {
        if (!(algorithm instanceof UserAlgorithm own)) {
            return algorithm.id();
        }
        List<Integer> keys = new ArrayList<>();
        for (Class<?> type : usedBy(own.type())) {
            if (Message.class.isAssignableFrom(type) && (type.isRecord() || type.isEnum())) {
                int key = WireTypes.layout(type).hashCode();
                BY_KEY.put(key, type);
                KEYS.put(type, key);
                keys.add(key);
            }
        }
        return own.id() + "#" + Integer.toHexString(keys.hashCode());
    }

    static int keyOf(Class<?> type) {
        Integer key = KEYS.get(type);
        if (key == null) {
            throw new IllegalArgumentException(type.getName()
                    + " cannot travel: a message must be a record or an enum that the algorithm's code uses");
        }
        return key;
    }

    static Class<?> typeOf(int key) {
        return Objects.requireNonNull(BY_KEY.get(key));
    }

    /** The user's classes that the code of this one names, directly or through others, in the order of their names. */
    private static Collection<Class<?>> usedBy(Class<?> root) {
        SortedMap<String, Class<?>> found = new TreeMap<>(Map.of(root.getName(), root));
        for (var open = new ArrayDeque<Class<?>>(List.of(root)); !open.isEmpty(); ) {
            namedIn(open.remove())
                    .filter(type -> Objects.equals(origin(type), origin(root)))
                    .filter(type -> found.putIfAbsent(type.getName(), type) == null)
                    .forEach(open::add);
        }
        return found.values();
    }

    private static @Nullable CodeSource origin(Class<?> type) {
        return type.getProtectionDomain().getCodeSource();
    }

    private static Stream<Class<?>> namedIn(Class<?> owner) {
        try (InputStream in = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
            return StreamSupport.stream(
                            ClassFile.of()
                                    .parse(Objects.requireNonNull(in).readAllBytes())
                                    .constantPool()
                                    .spliterator(),
                            false)
                    .flatMap(entry -> entry instanceof ClassEntry named ? load(named, owner) : Stream.empty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Class<?>> load(ClassEntry named, Class<?> beside) {
        try {
            return Stream.of(Class.forName(named.asInternalName().replace('/', '.'), false, beside.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError _) {
            // What cannot be loaded is never sent either.
            return Stream.empty();
        }
    }
}
