package dev.contend.cluster;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The closed list of what may travel, beside {@link OwnMessages}. The wire names a type by its place here, and never by its name. */
final class WireTypes {
    static final List<Class<?>> ALL = Stream.concat(
                    Stream.of(
                            NodeRequest.class,
                            NodeReply.class,
                            Effect.class,
                            DeadlockCommand.class,
                            DeadlockEvent.class),
                    Stream.<Algorithm[]>of(
                                    MutexAlgorithm.values(), ElectionAlgorithm.values(), DeadlockStrategy.values())
                            .flatMap(Arrays::stream)
                            .flatMap(algorithm -> Stream.<Class<?>>iterate(
                                    algorithm.nodeType(), Objects::nonNull, Class::getSuperclass)))
            .distinct()
            .flatMap(WireTypes::declaredIn)
            .toList();

    /** Differs between builds that would misread each other. */
    static final int FINGERPRINT = ALL.stream().map(WireTypes::layout).toList().hashCode();

    private WireTypes() {}

    private static Stream<Class<?>> declaredIn(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredClasses())
                .filter(type -> type.isRecord() || type.isEnum())
                .filter(type -> Message.class.isAssignableFrom(type) || owner.isAssignableFrom(type))
                .sorted(Comparator.comparing(Class::getName));
    }

    /** Throws {@link IllegalArgumentException} for a record that {@link RecordCodec} could not write, or read safely. */
    static List<Object> layout(Class<?> type) {
        return layout(type, List.of());
    }

    private static List<Object> layout(Type type, List<Class<?>> within) {
        var parts = new ArrayList<Object>(List.of(type.getTypeName()));
        switch (type) {
            case ParameterizedType generic
            when RecordCodec.CONTAINERS.contains(generic.getRawType()) ->
                Stream.of(generic.getActualTypeArguments()).forEach(element -> parts.add(layout(element, within)));
            case Class<?> constants
            when constants.isEnum() ->
                parts.add(Stream.of(constants.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name())
                        .toList());
            case Class<?> record
            when record.isRecord() && !within.contains(record) -> {
                for (RecordComponent component : record.getRecordComponents()) {
                    parts.add(component.getName());
                    parts.add(layout(
                            component.getGenericType(),
                            Stream.concat(within.stream(), Stream.of(record)).toList()));
                }
            }
            case Class<?> plain
            when RecordCodec.PLAIN.contains(plain) || (plain.isInterface() && ALL.contains(within.getFirst())) -> {}
            default ->
                throw new IllegalArgumentException(
                        within.getFirst().getName() + " cannot travel, since it has a " + type.getTypeName()
                                + ". A message may have int, long, double, boolean, String, enums, other records, and a List, Set or Map of those");
        }
        return parts;
    }
}
