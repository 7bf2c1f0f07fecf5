package dev.contend.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes values field by field. The declared type decides what is read, and where that is an interface, the bytes choose
 * only among {@link WireTypes} and {@link OwnMessages}. No type contains itself, and no length may exceed the bytes left, so a frame can use up
 * neither the stack nor the heap.
 */
final class RecordCodec {
    static final int MOST_BYTES = 1 << 20;

    static final Set<Type> PLAIN = Set.of(
            int.class,
            Integer.class,
            long.class,
            Long.class,
            double.class,
            Double.class,
            boolean.class,
            Boolean.class,
            String.class);
    static final Set<Type> CONTAINERS = Set.of(List.class, Set.class, Map.class);

    /** In place of a type's place among the built-in ones. */
    private static final int OWN = -1;

    private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

    private record Shape(List<Type> types, List<Method> accessors, Constructor<?> constructor) {}

    private RecordCodec() {}

    static <T> byte[] encode(Class<T> type, T value) {
        var bytes = new ByteArrayOutputStream();
        try {
            write(type, value, new DataOutputStream(bytes));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    static <T> T decode(Class<T> type, ByteBuffer bytes) throws ProtocolException {
        try {
            T value = type.cast(read(type, bytes));
            if (!bytes.hasRemaining()) {
                return value;
            }
        } catch (RuntimeException | ReflectiveOperationException _) {
            // However it is wrong, the answer is the same.
        }
        throw new ProtocolException("a malformed frame");
    }

    @SuppressWarnings("EnumOrdinal") // The fingerprint covers the order of the constants.
    private static void write(Type declared, Object value, DataOutputStream out)
            throws IOException, ReflectiveOperationException {
        if (declared instanceof Class<?> type && type.isInterface()) {
            Class<?> actual = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
            int place = WireTypes.ALL.indexOf(actual);
            out.writeShort(place);
            if (place == OWN) {
                out.writeInt(OwnMessages.keyOf(actual));
            }
        }
        switch (Objects.requireNonNull(value, "A message cannot carry null between JVMs")) {
            case Double number -> out.writeDouble(number);
            case Integer number -> out.writeInt(number);
            case Long number -> out.writeLong(number);
            case Boolean truth -> out.writeBoolean(truth);
            case Enum<?> constant -> out.writeShort(constant.ordinal());
            case String text -> {
                byte[] bytes = text.getBytes(UTF_8);
                out.writeInt(bytes.length);
                out.write(bytes);
            }
            case Collection<?> elements -> {
                out.writeInt(elements.size());
                for (Object element : elements) {
                    write(argument(declared, 0), element, out);
                }
            }
            case Map<?, ?> map -> {
                out.writeInt(map.size());
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    write(argument(declared, 0), entry.getKey(), out);
                    write(argument(declared, 1), entry.getValue(), out);
                }
            }
            default -> {
                Shape shape = shapeOf(value.getClass());
                for (int i = 0; i < shape.types().size(); i++) {
                    write(shape.types().get(i), shape.accessors().get(i).invoke(value), out);
                }
            }
        }
    }

    private static Object read(Type declared, ByteBuffer in) throws ReflectiveOperationException {
        if (!(declared instanceof Class<?> type)) {
            return readContainer((ParameterizedType) declared, in);
        } else if (type == int.class || type == Integer.class) {
            return in.getInt();
        } else if (type == double.class || type == Double.class) {
            return in.getDouble();
        } else if (type == long.class || type == Long.class) {
            return in.getLong();
        } else if (type == boolean.class || type == Boolean.class) {
            return in.get() != 0;
        } else if (type == String.class) {
            byte[] bytes = new byte[length(in)];
            in.get(bytes);
            return new String(bytes, UTF_8);
        } else if (type.isInterface()) {
            int place = in.getShort();
            return read(
                    (place == OWN ? OwnMessages.typeOf(in.getInt()) : WireTypes.ALL.get(place)).asSubclass(type), in);
        } else if (type.isEnum()) {
            return type.getEnumConstants()[in.getShort()];
        }
        Shape shape = shapeOf(type);
        Object[] fields = new Object[shape.types().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = read(shape.types().get(i), in);
        }
        return shape.constructor().newInstance(fields);
    }

    private static int length(ByteBuffer in) {
        return Objects.checkIndex(in.getInt(), in.remaining() + 1);
    }

    private static Object readContainer(ParameterizedType type, ByteBuffer in) throws ReflectiveOperationException {
        if (type.getRawType() == Map.class) {
            var map = new LinkedHashMap<>();
            for (int left = length(in); left > 0; left--) {
                map.put(read(argument(type, 0), in), read(argument(type, 1), in));
            }
            return Collections.unmodifiableMap(map);
        }
        var list = new ArrayList<>();
        for (int left = length(in); left > 0; left--) {
            list.add(read(argument(type, 0), in));
        }
        return type.getRawType() == Set.class
                ? Collections.unmodifiableSet(new LinkedHashSet<>(list))
                : Collections.unmodifiableList(list);
    }

    private static Type argument(Type container, int index) {
        return ((ParameterizedType) container).getActualTypeArguments()[index];
    }

    private static Shape shapeOf(Class<?> record) throws NoSuchMethodException {
        Shape shape = SHAPES.get(record);
        if (shape == null) {
            List<RecordComponent> components = List.of(record.getRecordComponents());
            shape = new Shape(
                    components.stream().map(RecordComponent::getGenericType).toList(),
                    components.stream().map(RecordComponent::getAccessor).toList(),
                    record.getDeclaredConstructor(
                            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)));
            shape.accessors().forEach(accessor -> accessor.setAccessible(true));
            shape.constructor().setAccessible(true);
            SHAPES.put(record, shape);
        }
        return shape;
    }
}
