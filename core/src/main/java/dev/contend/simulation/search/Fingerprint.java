package dev.contend.simulation.search;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A digest of all that can be reached from an object through its fields, by which a search knows a state again. Transient
 * fields are left out. The JDK's classes are closed to reflection, so its collections count by their elements in their order,
 * and its other values by their serial form.
 */
final class Fingerprint {
    private final MessageDigest digest = sha256();
    private final DataOutputStream out = new DataOutputStream(
            new BufferedOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest), 512));

    /** Two fields that share one mutable object behave otherwise than two with equal ones. */
    private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();

    private final Consumer<Class<?>> classes;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, owner -> owner != null && !isJdk(owner), Class::getSuperclass)
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .map(Fingerprint::opened)
                    .toList();
        }
    };

    private Fingerprint(Consumer<Class<?>> classes) {
        this.classes = classes;
    }

    static ByteBuffer of(@Nullable Object root) {
        return of(root, _ -> {});
    }

    /** @param classes is told of each whose fields are read */
    static ByteBuffer of(@Nullable Object root, Consumer<Class<?>> classes) {
        var fingerprint = new Fingerprint(classes);
        try {
            fingerprint.write(root, false);
            fingerprint.out.flush();
        } catch (IOException | IllegalAccessException e) {
            throw new AlgorithmException("The state of a node cannot be read: " + e, e);
        }
        return ByteBuffer.wrap(fingerprint.digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean isJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    static Field opened(Field field) {
        if (!field.trySetAccessible()) {
            Class<?> owner = field.getDeclaringClass();
            throw new AlgorithmException("A search must read the fields of " + owner.getName() + ". Add 'opens "
                    + owner.getPackageName() + ";' to its module-info.java.");
        }
        return field;
    }

    /** @param inValue whether it is part of a record, where identity means nothing */
    private void write(@Nullable Object object, boolean inValue) throws IOException, IllegalAccessException {
        switch (object) {
            case null -> out.writeByte(0);
            case Integer number -> tagged(1, number);
            case Long number -> tagged(2, number);
            case Boolean truth -> tagged(3, truth ? 1 : 0);
            case String text -> text(4, text);
            case Enum<?> constant -> text(5, constant.getDeclaringClass().getName() + constant.name());
            case Class<?> type -> text(6, type.getName());
            case Number _, Character _
            when object instanceof Comparable -> text(7, object.getClass().getName() + object);
            case Record _ when !isJdk(object.getClass()) -> fields(object, true);
            case Optional<?> optional -> elements(List.of(optional.stream().toArray()), inValue);
            case List<?> list when inValue -> elements(list, true);
            default -> {
                Integer earlier = seen.putIfAbsent(object, seen.size());
                if (earlier != null) {
                    tagged(8, earlier);
                } else {
                    contents(object, inValue);
                }
            }
        }
    }

    private void contents(Object object, boolean inValue) throws IOException, IllegalAccessException {
        Class<?> type = object.getClass();
        fields(object, inValue);
        if (object instanceof Collection<?> collection) {
            elements(collection, inValue);
        } else if (object instanceof Map<?, ?> map) {
            elements(map.keySet(), inValue);
            elements(map.values(), inValue);
        } else if (type.isArray()) {
            elements(
                    IntStream.range(0, Array.getLength(object))
                            .mapToObj(index -> Array.get(object, index))
                            .toList(),
                    inValue);
        } else if (object instanceof BitSet bits) {
            text(9, bits.toString());
        } else if (object instanceof Map.Entry<?, ?> entry) {
            write(entry.getKey(), inValue);
            write(entry.getValue(), inValue);
        } else if (isJdk(type) && type != Object.class && !type.isHidden() && !(object instanceof Comparator)) {
            serialForm(object);
        }
    }

    private void serialForm(Object object) throws IOException {
        try {
            var serial = new ObjectOutputStream(out);
            serial.writeObject(object);
            serial.flush();
        } catch (NotSerializableException e) {
            throw new AlgorithmException(
                    "A search cannot compare the " + object.getClass().getName()
                            + " that a node holds.\nKeep its state in numbers, text, enums, arrays, collections and classes of your own, and mark other fields transient.",
                    e);
        }
    }

    private void fields(Object object, boolean inValue) throws IOException, IllegalAccessException {
        classes.accept(object.getClass());
        text(10, object.getClass().getName());
        for (Field field : FIELDS.get(object.getClass())) {
            write(field.get(object), inValue);
        }
    }

    private void elements(Collection<?> elements, boolean inValue) throws IOException, IllegalAccessException {
        tagged(11, elements.size());
        for (Object element : elements) {
            write(element, inValue);
        }
    }

    private void tagged(int tag, long value) throws IOException {
        out.writeByte(tag);
        out.writeLong(value);
    }

    private void text(int tag, String text) throws IOException {
        tagged(tag, text.length());
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }
}
