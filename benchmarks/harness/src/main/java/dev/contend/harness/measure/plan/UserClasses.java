package dev.contend.harness.measure.plan;

import static java.util.stream.Collectors.joining;

import dev.contend.harness.model.input.InputException;
import dev.contend.harness.model.input.Spelling;
import dev.contend.harness.model.run.RunOption;
import dev.contend.harness.model.run.RunOptions;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the classes that users enter with {@code --impl}, without running any of their code. */
public final class UserClasses {
    private UserClasses() {}

    /** A user's class. If it needs an argument, it has only the constructor of {@link Suite#entrantArgument}. */
    record Entrant(String name, boolean needsArgument) {}

    /** The classes that join each suite: those that implement its interface. */
    static Map<Suite, List<Entrant>> admit(RunOptions options, Collection<Suite> suites) {
        var admitted = new HashMap<Suite, List<Entrant>>();
        for (String name : options.all(RunOption.IMPLS)) {
            Class<?> type = load(name, options.all(RunOption.CLASSPATH));
            var fitting = suites.stream()
                    .filter(suite -> suite.entrantTypes().stream().anyMatch(wanted -> wanted.isAssignableFrom(type)))
                    .toList();
            if (fitting.isEmpty()) {
                String wanted = suites.stream()
                        .flatMap(suite -> suite.entrantTypes().stream())
                        .map(Class::getName)
                        .distinct()
                        .collect(joining(" or "));
                throw new InputException("--impl " + name + ": "
                        + (wanted.isEmpty()
                                ? "the selected suites take no class of yours."
                                : "it must implement or extend " + wanted + "."));
            }
            fitting.forEach(suite ->
                    admitted.computeIfAbsent(suite, _ -> new ArrayList<>()).add(entrant(name, type, suite)));
        }
        return admitted;
    }

    static Class<?> load(String name, List<Path> classpath) {
        try (var loader = loaderOf(classpath)) {
            return find("--impl", name, classpath, loader);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** For a command that runs the class itself. Its loader stays open. */
    public static Class<?> loadForUse(String option, String name, List<Path> classpath) {
        try {
            return find(option, name, classpath, loaderOf(classpath));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static InputException unreadable(IOException cause) {
        return InputException.of("--classpath cannot be read", cause, "Give jars and folders of classes.");
    }

    private static URLClassLoader loaderOf(List<Path> classpath) throws IOException {
        var urls = new ArrayList<URL>();
        for (Path path : classpath) {
            urls.add(path.toUri().toURL());
        }
        var loader = new URLClassLoader(urls.toArray(URL[]::new), UserClasses.class.getClassLoader());
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    private static Class<?> find(String option, String name, List<Path> classpath, ClassLoader loader)
            throws IOException {
        try {
            Class<?> type = Class.forName(name, false, loader);
            // Resolves the constructors' types while the loader is open.
            var _ = type.getConstructors();
            return type;
        } catch (ClassNotFoundException e) {
            throw classpath.isEmpty()
                    ? new InputException(option + " " + name + ": no such class. Say where it is with --classpath.", e)
                    : Spelling.unknown(
                            option + " " + name + ": no such class on the class path", name, classesOn(classpath));
        } catch (LinkageError e) {
            throw new InputException(
                    option + " " + name + ": cannot be loaded (" + e + "). Is all it needs on --classpath?", e);
        }
    }

    private static Entrant entrant(String name, Class<?> type, Suite suite) {
        Optional<Class<?>> given = suite.entrantContext(type);
        if (given.isPresent()) {
            if (constructible(type, given.get())) {
                return new Entrant(name, false);
            }
            throw new InputException(
                    "--impl " + name + ": it must be a public, concrete class with a public constructor that takes the "
                            + given.get().getSimpleName() + ".");
        }
        if (suite.entrantsNeedArgument()) {
            if (constructible(type, int.class)) {
                return new Entrant(name, false);
            }
            throw new InputException(
                    "--impl " + name + ": it must be a public, concrete class with a public constructor that takes the "
                            + suite.entrantArgument().orElseThrow() + " as an int.");
        }
        boolean plain = constructible(type);
        if (plain || (suite.entrantArgument().isPresent() && constructible(type, int.class))) {
            return new Entrant(name, !plain);
        }
        throw new InputException("--impl " + name
                + ": it must be a public, concrete class with a public constructor without arguments"
                + suite.entrantArgument()
                        .map(argument -> ", or one that takes the " + argument + " as an int")
                        .orElse("")
                + ".");
    }

    private static boolean constructible(Class<?> type, Class<?>... parameters) {
        return Modifier.isPublic(type.getModifiers())
                && !Modifier.isAbstract(type.getModifiers())
                && Arrays.stream(type.getConstructors())
                        .anyMatch(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters));
    }

    private static List<String> classesOn(List<Path> classpath) throws IOException {
        var names = new ArrayList<String>();
        for (Path path : classpath) {
            if (Files.isDirectory(path)) {
                names.addAll(classesUnder(path));
            } else {
                try (var jar = FileSystems.newFileSystem(path)) {
                    names.addAll(classesUnder(jar.getPath("/")));
                }
            }
        }
        return names;
    }

    private static List<String> classesUnder(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .map(file -> file.replaceFirst("\\.class$", "").replaceAll("[/\\\\]", "."))
                    .sorted()
                    .toList();
        }
    }
}
