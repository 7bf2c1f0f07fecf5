package dev.contend;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.contend.internal.Misplaced;
import dev.contend.sync.Mutex;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each may use those before it. */
    private static final List<String> PROCESS_MODEL =
            List.of("internal", "sync", "channel", "fiber", "process", "parallel", "ipc");

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.contend");

    private static final ArchRule ONE_WAY_TO_WAIT = noClasses()
            .that()
            .resideOutsideOfPackage("dev.contend.internal")
            .should()
            .accessClassesThat()
            .belongToAnyOf(LockSupport.class)
            .orShould()
            .callMethod(Thread.class, "onSpinWait")
            .orShould()
            .callMethod(Thread.class, "yield");

    @Test
    void packagesUseOnlyThoseBeforeThem() {
        checkOrder(CORE);
        slices().matching("dev.contend.(**)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes()
                .should()
                .resideInAnyPackage(
                        patterns(Stream.concat(PROCESS_MODEL.stream(), Stream.of("protocol", "simulation", "network"))))
                .check(CORE);
    }

    @Test
    void onlyTheInternalPackageParksSpinsOrYields() {
        ONE_WAY_TO_WAIT.check(CORE);
    }

    @Test
    void theModuleNeedsOnlyTheJdkAndHidesItsInternals() throws Exception {
        ModuleDescriptor module = module();
        assertThat(module.exports())
                .map(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrder(
                        "dev.contend.sync",
                        "dev.contend.channel",
                        "dev.contend.fiber",
                        "dev.contend.process",
                        "dev.contend.parallel",
                        "dev.contend.ipc",
                        "dev.contend.protocol",
                        "dev.contend.protocol.deadlock",
                        "dev.contend.protocol.election",
                        "dev.contend.protocol.mutex",
                        "dev.contend.simulation",
                        "dev.contend.simulation.deadlock",
                        "dev.contend.simulation.election",
                        "dev.contend.simulation.mutex",
                        "dev.contend.simulation.search",
                        "dev.contend.simulation.user",
                        "dev.contend.network");
        assertThat(module.requires())
                .filteredOn(needed -> !needed.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                .map(ModuleDescriptor.Requires::name)
                .containsExactly("java.base");
    }

    @Test
    void noExportedSignatureMentionsAHiddenType() throws Exception {
        Set<String> exported = module().exports().stream()
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
        assertThat(leaks(CORE, exported)).isEmpty();
    }

    @Test
    void catchesAHiddenTypeInASignature() {
        JavaClasses planted = new ClassFileImporter().importClasses(Leaky.class);
        assertThat(leaks(planted, Set.of("dev.contend")))
                .containsExactlyInAnyOrder("Leaky: Waiter", "Leaky: ArchitectureTest", "Leaky: Mutex");
    }

    /** Supertypes count, and so do the type arguments of everything. */
    private static List<String> leaks(JavaClasses classes, Set<String> exported) {
        return classes.stream()
                .filter(type -> isVisible(type, exported))
                .flatMap(type -> Stream.of(
                                type.getSuperclass().stream()
                                        .flatMap(parent -> parent.getAllInvolvedRawTypes().stream()),
                                type.getInterfaces().stream()
                                        .flatMap(parent -> parent.getAllInvolvedRawTypes().stream()),
                                type.getMembers().stream()
                                        .filter(ArchitectureTest::isOpen)
                                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                        .flatMap(Function.identity())
                        .filter(used -> used.getName().startsWith("dev.contend.") && !isVisible(used, exported))
                        .map(used -> type.getSimpleName() + ": " + used.getSimpleName()))
                .toList();
    }

    private static boolean isVisible(JavaClass type, Set<String> exported) {
        return exported.contains(type.getPackageName())
                && isOpen(type)
                && type.getEnclosingClass()
                        .map(outer -> isVisible(outer, exported))
                        .orElse(true);
    }

    private static boolean isOpen(HasModifiers declaration) {
        return declaration.getModifiers().contains(JavaModifier.PUBLIC)
                || declaration.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static ModuleDescriptor module() throws URISyntaxException {
        Path classes = Path.of(
                Mutex.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return ModuleFinder.of(classes).find("dev.contend").orElseThrow().descriptor();
    }

    @Test
    void catchesAUseOfALaterPackage() {
        JavaClasses planted = new ClassFileImporter().importClasses(Misplaced.class);
        assertThatThrownBy(() -> checkOrder(planted)).hasMessageContaining("Mutex.create");
    }

    @Test
    void catchesParkingElsewhere() {
        JavaClasses planted = new ClassFileImporter().importClasses(ParksByItself.class);
        assertThatThrownBy(() -> ONE_WAY_TO_WAIT.check(planted)).hasMessageContaining("LockSupport.park");
    }

    static final class ParksByItself {
        void await() {
            LockSupport.park();
        }
    }

    private static void checkOrder(JavaClasses classes) {
        for (int i = 0; i < PROCESS_MODEL.size(); i++) {
            mayUse(PROCESS_MODEL.get(i), PROCESS_MODEL.stream().limit(i)).check(classes);
        }
        mayUse("protocol", Stream.of()).check(classes);
        mayUse("simulation", Stream.of("protocol")).check(classes);
        mayUse("network", Stream.concat(PROCESS_MODEL.stream(), Stream.of("protocol", "simulation")))
                .check(classes);
    }

    private static ArchRule mayUse(String name, Stream<String> others) {
        Stream<String> ours = Stream.of(patterns(Stream.concat(Stream.of(name), others)));
        return classes()
                .that()
                .resideInAnyPackage(patterns(Stream.of(name)))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(Stream.concat(ours, Stream.of("java..", "org.jspecify.."))
                        .toArray(String[]::new))
                .allowEmptyShould(true);
    }

    private static String[] patterns(Stream<String> names) {
        return names.map(name -> "dev.contend." + name + "..").toArray(String[]::new);
    }
}
