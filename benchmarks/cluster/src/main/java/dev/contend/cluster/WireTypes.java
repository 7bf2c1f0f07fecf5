package dev.contend.cluster;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.DeadlockEvent;
import dev.contend.protocol.deadlock.DeadlockStrategy;
import dev.contend.protocol.election.ElectionAlgorithm;
import dev.contend.protocol.mutex.MutexAlgorithm;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The closed list of what may travel. The wire names a type by its place here, and never by its name. */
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

    private static List<Object> layout(Class<?> type) {
        var parts = new ArrayList<Object>(List.of(type.getName()));
        if (type.isEnum()) {
            parts.add(Arrays.toString(type.getEnumConstants()));
        } else if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                parts.add(component.getName());
                parts.add(layout(component.getType()));
            }
        }
        return parts;
    }
}
