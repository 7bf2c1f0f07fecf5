package dev.contend.protocol;

import java.util.Locale;

/** {@code LockRequest} is counted as {@code LOCK_REQUEST}. */
final class TypeNames extends ClassValue<String> {
    static final TypeNames OF_CLASS = new TypeNames();

    private TypeNames() {}

    @Override
    protected String computeValue(Class<?> type) {
        return type.getSimpleName().replaceAll("(?<=.)(?=\\p{Lu})", "_").toUpperCase(Locale.ROOT);
    }
}
