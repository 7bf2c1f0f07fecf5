package dev.contend.ipc;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Calls a class's {@code main} as {@code java} would: static or not, and with the arguments if it takes them. */
final class MainMethod {
    private MainMethod() {}

    static void invoke(Class<?> type, String[] arguments) throws Throwable {
        Method main = find(type, String[].class)
                .or(() -> find(type))
                .orElseThrow(() -> new NoSuchMethodException(type.getName() + " has no main method"));
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    private static Optional<Method> find(Class<?> type, Class<?>... parameters) {
        List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        return methods.stream()
                .filter(method ->
                        method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters))
                .filter(method -> !Modifier.isPrivate(method.getModifiers()))
                .findFirst();
    }
}
