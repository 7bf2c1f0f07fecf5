package dev.contend.suites.table;

import java.lang.reflect.InvocationTargetException;
import java.util.stream.Stream;

/** Makes instances of a class that was entered with {@code --impl}. The planner has checked that it has the constructor. */
public final class UsersClass {
    private UsersClass() {}

    public static Class<?> named(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("it cannot be loaded: " + e, e);
        }
    }

    /** With the constructor that takes so many {@code int}s. */
    public static Object create(String name, Integer... arguments) {
        try {
            return named(name)
                    .getConstructor(Stream.of(arguments).map(_ -> int.class).toArray(Class<?>[]::new))
                    .newInstance((Object[]) arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException("the constructor threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("it cannot be constructed: " + e, e);
        }
    }
}
