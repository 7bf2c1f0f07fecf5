package dev.contend.simulation.search;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Watches the static fields of the nodes' classes. A search takes nodes to share nothing, and would be wrong if they did. */
final class StaticFields {
    private final Set<Class<?>> watched = new HashSet<>();
    private final Map<Field, ByteBuffer> atFirst = new LinkedHashMap<>();

    void watch(Class<?> type) {
        if (Fingerprint.isJdk(type) || type.isArray() || !watched.add(type)) {
            return;
        }
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())
                    && !field.isSynthetic()
                    && !Modifier.isTransient(field.getModifiers())) {
                atFirst.put(Fingerprint.opened(field), read(field));
            }
        }
        Stream.of(type.getSuperclass(), type.getNestHost())
                .filter(Objects::nonNull)
                .forEach(this::watch);
    }

    void requireUnchanged() {
        atFirst.forEach((field, first) -> {
            if (!read(field).equals(first)) {
                throw new AlgorithmException(
                        "A node changes the static field "
                                + field.getDeclaringClass().getName() + "." + field.getName()
                                + ".\nNodes share nothing but messages. Drop 'static', or mark the field transient if no decision depends on it.");
            }
        });
    }

    /** A constant that is no plain data, such as a logger, is not looked into. */
    private static ByteBuffer read(Field field) {
        try {
            Object value = field.get(null);
            Class<?> type = value == null ? Object.class : value.getClass();
            boolean data = type.isArray()
                    || (Fingerprint.isJdk(type)
                            ? value instanceof Serializable
                            : Objects.equals(
                                    type.getProtectionDomain(),
                                    field.getDeclaringClass().getProtectionDomain()));
            return Fingerprint.of(data ? value : System.identityHashCode(value));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
