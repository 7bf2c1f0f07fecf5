package dev.contend.suites.cluster;

import dev.contend.protocol.Algorithm;
import dev.contend.protocol.Message;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The closed list of what may travel. The wire names a type by its place here, and never by its name. */
final class WireTypes {
    /** The classes of {@code core} that declare messages. Most are not public, so they are given by name. */
    private static final String OWNERS = """
            mutex.MutexNode mutex.Central mutex.RicartAgrawala mutex.TokenRing mutex.Lamport mutex.Maekawa
            mutex.SuzukiKasami mutex.Raymond mutex.NaimiTrehel
            election.ElectionNode election.Bully election.RingElection election.ChangRoberts
            deadlock.Command deadlock.Event deadlock.Site deadlock.Banker deadlock.CentralDetector
            deadlock.ConfirmingDetector deadlock.ChandyMisraHaas
            """;

    static final List<Class<?>> ALL = Stream.concat(
                    Stream.of(Order.class, Reply.class, Effect.class).flatMap(WireTypes::declaredIn),
                    Pattern.compile("\\s+")
                            .splitAsStream(OWNERS)
                            .map(WireTypes::owner)
                            .flatMap(WireTypes::declaredIn))
            .toList();

    /** Differs between builds that would misread each other. */
    static final int FINGERPRINT = ALL.stream().map(WireTypes::layout).toList().hashCode();

    private WireTypes() {}

    private static Class<?> owner(String name) {
        try {
            return Class.forName(Algorithm.class.getPackageName() + "." + name, false, Message.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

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
