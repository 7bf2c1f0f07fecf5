package dev.contend.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final String ROOT = "dev.contend.harness.";
    private static final JavaClasses HARNESS = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.contend.harness");

    @ParameterizedTest
    @CsvSource({
        "model, ''",
        "format, model",
        "analysis, model",
        "measure, model analysis",
        "report, model analysis format"
    })
    void aPackageUsesOnlyThoseBeforeIt(String name, String allowed) {
        usesOnly(name, allowed).check(HARNESS);
    }

    @Test
    void everyClassIsInOneOfTheFivePackages() {
        classes()
                .should()
                .resideInAnyPackage(Stream.of("model", "measure", "format", "analysis", "report")
                        .map(name -> ROOT + name + "..")
                        .toArray(String[]::new))
                .check(HARNESS);
    }

    @Test
    void theRuleSeesAnArrowThatIsNotAllowed() {
        assertThat(usesOnly("measure", "model").evaluate(HARNESS).hasViolation())
                .isTrue();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(HARNESS);
    }

    private static ArchRule usesOnly(String name, String allowed) {
        String[] packages = Stream.concat(
                        Stream.of(name), Arrays.stream(allowed.split(" ", -1)).filter(each -> !each.isEmpty()))
                .map(each -> ROOT + each + "..")
                .toArray(String[]::new);
        return classes()
                .that()
                .resideInAPackage(ROOT + name + "..")
                .should()
                .onlyDependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(packages)
                        .or(JavaClass.Predicates.resideOutsideOfPackage(ROOT + ".")));
    }
}
