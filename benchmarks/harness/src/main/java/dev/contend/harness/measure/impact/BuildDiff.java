package dev.contend.harness.measure.impact;

import static dev.contend.harness.measure.impact.ClassPathContents.CLASS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.harness.measure.impact.Excerpt.Member;
import dev.contend.harness.measure.plan.Catalog;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between two builds, down to the method. Debug information does not count. */
public final class BuildDiff implements Closeable {
    /** JMH, its two libraries and our agent. They run in every fork. */
    private static final Pattern HARNESS = Pattern.compile(
            "org/openjdk/jmh/(annotations|generators|infra|profile|results|runner|util)/|joptsimple/|org/apache/commons/math3/|dev/contend/agent/");

    /** The JDK looks these up unasked, for a charset, a file system or a logger. */
    private static final Pattern JDK_SERVICE = Pattern.compile("META-INF/services/(java|jdk|sun)\\.");

    private final ClassPathContents base;
    private final ClassPathContents candidate;
    private final Set<String> otherBytes = new TreeSet<>();
    private final Map<String, Optional<ClassCode>> parsed = new HashMap<>();
    private final Map<String, Set<String>> changes = new HashMap<>();
    private final List<String> providers;

    public BuildDiff(Catalog baseCatalog, Catalog candidateCatalog) throws IOException {
        base = new ClassPathContents(baseCatalog);
        candidate = new ClassPathContents(candidateCatalog);
        Stream.concat(base.names().stream(), candidate.names().stream())
                .distinct()
                .filter(name -> !base.checksums(name).equals(candidate.checksums(name)))
                .forEach(otherBytes::add);
        providers = candidate.names().stream()
                .filter(name -> JDK_SERVICE.matcher(name).lookingAt())
                .flatMap(candidate::read)
                .flatMap(bytes -> new String(bytes, UTF_8).lines())
                .map(line -> line.replaceFirst("#.*", "").strip())
                .toList();
    }

    static boolean isHarness(String name) {
        return HARNESS.matcher(name).lookingAt();
    }

    /** Whether either build has this class, by its internal name. */
    boolean has(String type) {
        return candidate.has(type + CLASS) || base.has(type + CLASS);
    }

    boolean isRemoved(String type) {
        return base.has(type + CLASS) && !candidate.has(type + CLASS);
    }

    /** As the candidate has it. */
    Optional<ClassCode> code(String type) {
        return parsed.computeIfAbsent(type, _ -> parse(candidate, type));
    }

    private static Optional<ClassCode> parse(ClassPathContents contents, String type) {
        return contents.read(type + CLASS).findFirst().map(ClassCode::new);
    }

    /** The members that were changed, added or removed. A class that one side lacks has a changed header. */
    Set<String> changesIn(String type) {
        return otherBytes.contains(type + CLASS) ? changes.computeIfAbsent(type, this::compare) : Set.of();
    }

    private Set<String> compare(String type) {
        try {
            Optional<ClassCode> old = parse(base, type);
            Optional<ClassCode> now = code(type);
            return Stream.concat(
                            Stream.of(ClassCode.HEADER),
                            Stream.concat(old.stream(), now.stream()).flatMap(code -> code.methods().keySet().stream()))
                    .filter(member -> !bytesOf(old, member).equals(bytesOf(now, member)))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IllegalArgumentException unparsable) {
            return Set.of(ClassCode.HEADER);
        }
    }

    private static Optional<ByteBuffer> bytesOf(Optional<ClassCode> code, String member) {
        return code.flatMap(type -> type.excerpt(member)).map(Excerpt::code);
    }

    /** Whether a method of that name differs in the class, which is named as in a stack trace. */
    public boolean changes(String className, String method) {
        return changesIn(className.replace('.', '/')).stream().anyMatch(member -> member.startsWith(method + "("));
    }

    /** Each as {@code com.acme.Lexer.next}, once for all its overloads. */
    public Stream<String> changedMethods() {
        return changedMembers()
                .filter(member -> !member.signature().equals(ClassCode.HEADER))
                .map(Member::describe)
                .distinct();
    }

    /** Any one thing that differs; empty if the builds are equal. */
    Optional<String> anyChange() {
        return changedMembers().map(Member::describe).findFirst().or(this::changedResource);
    }

    private Stream<Member> changedMembers() {
        return otherBytes.stream()
                .filter(name -> name.endsWith(CLASS))
                .map(BuildDiff::typeOf)
                .flatMap(type -> changesIn(type).stream().map(member -> new Member(type, member)));
    }

    Optional<String> changedResource() {
        return otherBytes.stream().filter(name -> !name.endsWith(CLASS)).findFirst();
    }

    /** Even in its line numbers, which matter to code that reads the file. */
    Optional<String> changedClassFile() {
        return otherBytes.stream().filter(name -> name.endsWith(CLASS)).findFirst();
    }

    Optional<String> removedClass() {
        return otherBytes.stream()
                .filter(name -> name.endsWith(CLASS) && !candidate.has(name))
                .findFirst();
    }

    /** A change that every fork could meet. */
    Optional<String> changeInHarness() {
        return otherBytes.stream()
                .filter(name -> JDK_SERVICE.matcher(name).lookingAt()
                        || (isHarness(name)
                                && name.endsWith(CLASS)
                                && !changesIn(typeOf(name)).isEmpty()))
                .findFirst();
    }

    /** The classes that the JDK may load from service files, whatever the benchmark does. */
    List<String> jdkServiceProviders() {
        return providers;
    }

    private static String typeOf(String classFile) {
        return classFile.substring(0, classFile.length() - CLASS.length());
    }

    @Override
    public void close() throws IOException {
        try (base) {
            candidate.close();
        }
    }
}
