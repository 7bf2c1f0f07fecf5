package dev.contend.harness.measure.impact;

import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.InvokeDynamicEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One method or header as a class file of its own, whose constant pool therefore lists exactly what it refers to. */
final class Excerpt {
    private static final Pattern TYPE = Pattern.compile("L([^;<(:]+)[;<]");

    final List<String> classes = new ArrayList<>();
    final List<Member> calls = new ArrayList<>();

    /** The bodies of its lambdas, and its method references. */
    final List<Member> handles = new ArrayList<>();

    final List<String> strings = new ArrayList<>();

    /** What reflection could find in its descriptors, generic signatures and annotations. Not all are classes. */
    final List<String> mentions = new ArrayList<>();

    private final byte[] bytes;

    /** @param signature a method's name and descriptor, or {@link ClassCode#HEADER} */
    record Member(String owner, String signature) {
        static Member of(MemberRefEntry entry) {
            return new Member(
                    entry.owner().asInternalName(),
                    entry.name().stringValue() + entry.type().stringValue());
        }

        String name() {
            return signature.substring(0, Math.max(0, signature.indexOf('(')));
        }

        String describe() {
            return owner.replace('/', '.') + (signature.isEmpty() ? "" : "." + name());
        }
    }

    Excerpt(byte[] bytes) {
        this.bytes = bytes;
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
            switch (entry) {
                case ClassEntry type -> classes.add(type.asInternalName().replaceFirst("^\\[+L(.*);", "$1"));
                // A lambda's interface, with its default methods, is named nowhere else.
                case InvokeDynamicEntry site ->
                    TYPE.matcher(site.typeSymbol().returnType().descriptorString())
                            .results()
                            .forEach(type -> classes.add(type.group(1)));
                case FieldRefEntry _ -> {}
                case MemberRefEntry method -> calls.add(Member.of(method));
                case MethodHandleEntry handle
                when !(handle.reference() instanceof FieldRefEntry) -> handles.add(Member.of(handle.reference()));
                case StringEntry string -> strings.add(string.stringValue());
                case Utf8Entry text -> {
                    mentions.add(text.stringValue().replace('.', '/'));
                    TYPE.matcher(text.stringValue()).results().forEach(type -> mentions.add(type.group(1)));
                }
                default -> {}
            }
        }
    }

    ByteBuffer code() {
        return ByteBuffer.wrap(bytes);
    }
}
