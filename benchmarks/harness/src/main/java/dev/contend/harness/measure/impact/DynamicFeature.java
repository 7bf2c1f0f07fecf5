package dev.contend.harness.measure.impact;

import dev.contend.harness.measure.impact.Excerpt.Member;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways in which code reaches what its bytecode does not name. Each has the methods that give it away. */
enum DynamicFeature {
    READS_RESOURCES(
            ".*\\.((get|find)(System)?Resources?(AsStream)?|resources)|java/util/(ServiceLoader|ResourceBundle)\\..*"),

    LOADS_CLASSES(
            "java/lang/Class\\.(forName|get(Declared)?Classes|getNest\\w+|getPermittedSubclasses|get(Declaring|Enclosing)\\w+)"
                    + "|.*\\.(loadClass|find(System)?Class|readObject|readUnshared|fromMethodDescriptorString|resolveConstantDesc)"
                    + "|java/util/(ServiceLoader|ResourceBundle)\\..*"),

    /** Also the ways to an enum's constants that name no enum. */
    CONSTRUCTS("java/lang/(Class|reflect/Constructor)\\.newInstance|.*/Unsafe\\.allocateInstance"
            + "|java/lang/(Class|reflect/\\w+)\\.get(EnumConstants|\\w*Annotation\\w*)|java/lang/reflect/\\w+\\.get\\w*Types?"
            + "|java/util/(ServiceLoader|ResourceBundle)\\..*"),

    /** Or reads the annotations of methods, which count as part of them. */
    INVOKES("java/lang/reflect/Method\\.invoke|java/lang/invoke/MethodHandle\\.invoke\\w*"
            + "|java/lang/reflect/(?!Field)\\w+\\.(\\w*Annotation\\w*|getDefaultValue)"
            + "|java/lang/Class\\.get(Declared)?(Methods|Constructors)|.*\\.(read|write)(Object|Unshared)"),

    /** Makes code that we cannot read, and which may run at any time. */
    GENERATES_CODE(".*\\.(define\\w*Class\\w*|upcallStub)|java/net/URLClassLoader\\..*"
            + "|java/lang/invoke/(\\w*CallSite|MethodHandleProxies)\\..*"),

    /** Could then read the files beside its jar, which are not on the class path. */
    LOCATES_ITSELF("java/security/ProtectionDomain\\.getCodeSource|java/lang/management/RuntimeMXBean\\.getClassPath");

    /** What native code may do, and so may the parts of the JDK that are frameworks, such as beans, XML and scripting. */
    static final Set<DynamicFeature> OPAQUE = Set.of(READS_RESOURCES, LOADS_CLASSES, CONSTRUCTS, INVOKES);

    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com/sun|org/(w3c|xml|ietf))/");

    /** Beyond the methods above, these call back only the objects that they are given. */
    private static final Pattern PLAIN_JDK = Pattern.compile(
            "(?!java/util/logging/LogManager)(java/(lang|util|io|nio|math|time|text|net)/|java/sql/(Date|Time)"
                    + "|java/security/(AccessController|Privileged|MessageDigest|SecureRandom)"
                    + "|sun/(misc|nio)/|jdk/(internal|incubator)/)");

    private final Pattern methods;

    DynamicFeature(String methods) {
        this.methods = Pattern.compile(methods);
    }

    static Set<DynamicFeature> of(Member call, boolean onClassPath) {
        String method = call.owner() + "." + call.name();
        Set<DynamicFeature> features = EnumSet.noneOf(DynamicFeature.class);
        Arrays.stream(values())
                .filter(feature -> feature.methods.matcher(method).matches())
                .forEach(features::add);
        if (!onClassPath
                && JDK.matcher(method).lookingAt()
                && !PLAIN_JDK.matcher(method).lookingAt()) {
            features.addAll(OPAQUE);
        }
        return features;
    }
}
