package dev.contend.protocol;

/**
 * What nodes send each other, and also what a node is told by its application and reports to it. It must be immutable:
 * an enum constant, or a record of numbers, text, lists and other such values.
 */
public interface Message {
    /** The name under which it is counted: that of the constant, or of the class in capitals. */
    default String type() {
        return this instanceof Enum<?> constant ? constant.name() : TypeNames.OF_CLASS.get(getClass());
    }
}
