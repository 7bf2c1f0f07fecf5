package dev.contend.parallel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * Gives each of a program's functions its own copy of a class that calls it for every element.
 *
 * <p>The JIT inlines a call only while it has seen at most two classes there. In code that all chains share, the third
 * function would cost each of them a call and a box for every element and step. A copy has a profile of its own.
 *
 * <p>The class must be at the top level, with one constructor and no lambdas. Its copies are hidden classes, which are
 * unloaded with their functions.
 */
final class ClassSpecializer {
    /** A copy has to be defined and compiled, which a shorter loop would hardly repay. */
    static final int LEAST_ELEMENTS = 1000;

    private final Class<?> original;
    private final Constructor<?> shared;

    private final ClassValue<Constructor<?>> copies = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> function) {
            return constructorOf(copy());
        }
    };

    ClassSpecializer(Class<?> original) {
        this.original = original;
        shared = constructorOf(original);
    }

    /** An instance of the copy for this function's class, as an interface that the original implements. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A copy's class has no name to check against.
    <I> I instantiate(Object function, int elements, Object... arguments) {
        Class<?> type = function.getClass();
        // The JDK's functions are shared by all, and are never unloaded, so a copy would keep this library loaded.
        boolean copied = elements >= LEAST_ELEMENTS && type.getClassLoader() != null;
        try {
            return (I) (copied ? copies.get(type) : shared).newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a " + original.getName(), e);
        }
    }

    /** Where class files cannot be read or defined, the original does the same work more slowly. */
    private Class<?> copy() {
        try (InputStream file = original.getResourceAsStream(original.getSimpleName() + ".class")) {
            return file == null
                    ? original
                    : MethodHandles.lookup()
                            .defineHiddenClass(file.readAllBytes(), true)
                            .lookupClass();
        } catch (IOException | IllegalAccessException | LinkageError _) {
            return original;
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        return type.getDeclaredConstructors()[0];
    }
}
