package dev.contend.harness.measure.impact;

import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.attribute.InnerClassesAttribute;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.attribute.SourceDebugExtensionAttribute;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class file, cut into its header and its methods. What cannot be parsed, such as a class for a newer Java than ours,
 * throws {@link IllegalArgumentException} from any method.
 */
final class ClassCode {
    /** Stands for the flags, supertypes, fields and annotations, where a method's signature would. */
    static final String HEADER = "";

    /** So that a comment, or a change to another method, leaves an excerpt as it was. */
    private static final ClassFile BARE = ClassFile.of(
            ClassFile.ConstantPoolSharingOption.NEW_POOL,
            ClassFile.DebugElementsOption.DROP_DEBUG,
            ClassFile.LineNumbersOption.DROP_LINE_NUMBERS,
            ClassFile.StackMapsOption.DROP_STACK_MAPS,
            ClassFile.AttributesProcessingOption.DROP_UNKNOWN_ATTRIBUTES);

    private final ClassModel model;
    private final Map<String, MethodModel> methods = new LinkedHashMap<>();
    private final Map<String, Excerpt> excerpts = new HashMap<>();

    ClassCode(byte[] bytes) {
        model = BARE.parse(bytes);
        model.methods()
                .forEach(method -> methods.put(
                        method.methodName().stringValue() + method.methodType().stringValue(), method));
    }

    /** By name and descriptor, as in {@code size()I}. */
    Map<String, MethodModel> methods() {
        return methods;
    }

    List<String> supertypes() {
        return Stream.concat(model.superclass().stream(), model.interfaces().stream())
                .map(ClassEntry::asInternalName)
                .toList();
    }

    /** Empty if the class has no such method. */
    Optional<Excerpt> excerpt(String member) {
        return member.equals(HEADER) || methods.containsKey(member)
                ? Optional.of(excerpts.computeIfAbsent(member, _ -> new Excerpt(cut(methods.get(member)))))
                : Optional.empty();
    }

    private byte[] cut(@Nullable MethodModel method) {
        return method == null
                ? BARE.transformClass(model, ClassTransform.dropping(ClassCode::isOutsideHeader))
                : BARE.build(
                        model.thisClass().asSymbol(),
                        type -> type.withVersion(model.majorVersion(), model.minorVersion())
                                .transformMethod(method, MethodTransform.transformingCode(CodeTransform.ACCEPT_ALL)));
    }

    private static boolean isOutsideHeader(ClassElement element) {
        return element instanceof MethodModel
                || element instanceof SourceFileAttribute
                || element instanceof SourceDebugExtensionAttribute
                || element instanceof InnerClassesAttribute
                || element instanceof NestMembersAttribute;
    }
}
